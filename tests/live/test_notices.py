from board_arcade.live.database import SECONDS_BETWEEN_NOTICES, Database
from board_arcade.storage import notices


def test_the_first_commit_is_told_alone_and_those_behind_it_together(worker, clock, monkeypatch):
    announcer, told = Database("one").announcements, []

    async def tell(versions, sender):
        told.append((versions, sender))

    def commit(*versions):
        worker.loop.call_soon(announcer.add, list(versions))
        clock.settle()

    monkeypatch.setattr(notices, "tell_other_workers", tell)
    commit((1, 5))
    commit((1, 6), (2, 9))
    commit((1, 7))
    assert told == [([(1, 5)], "one")]
    clock.advance(3 * SECONDS_BETWEEN_NOTICES)
    assert told[1:] == [([(1, 7), (2, 9)], "one")]
    commit((3, 2))
    assert told[2:] == [([(3, 2)], "one")]
