import asyncio

from board_arcade.live.announcer import Announcer
from board_arcade.storage import notices


def test_the_first_commit_is_told_alone_and_those_behind_it_together(monkeypatch):
    async def commit_in_a_burst():
        sent = asyncio.Queue()
        monkeypatch.setattr(notices, "tell_other_workers", lambda *notice: sent.put(notice))
        announcer = Announcer("one")
        announcer.add([(1, 5)])
        assert await sent.get() == ([(1, 5)], "one")
        announcer.add([(1, 6), (2, 9)])
        announcer.add([(1, 7)])
        assert await sent.get() == ([(1, 7), (2, 9)], "one")

        while announcer.is_telling:
            await asyncio.sleep(0.01)
        assert sent.empty()
        announcer.add([(3, 2)])
        assert await sent.get() == ([(3, 2)], "one")

    asyncio.run(asyncio.wait_for(commit_in_a_burst(), 60))
