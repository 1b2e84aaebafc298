"""Holds the real times to the numbers under "Being away" in docs/operators/tables.md."""

import pytest

from board_arcade.matches.state import TableSettings
from board_arcade.storage import log
from tests.support.staging import Guest, stage, stored

# A worker looks for absent players once a second.
NEXT_LOOK = 1
MOMENT = 0.01


@pytest.fixture
def guests(new_worker):
    return [Guest("Ana"), Guest("Ben")]


@pytest.fixture
def match(guests):
    """Ana is on turn, and there is no turn clock."""
    return stage("snakes-and-ladders", guests, seats=2, table_settings=TableSettings(clock=0))


def marked_away(match):
    """A seat for each time that its player has been marked away."""
    entries = log.entries_after(match.header.id, 0)
    return [match.seats.index(each.data["person"]) for each in entries if each.kind == "away"]


def test_a_closed_last_tab_is_marked_away_and_its_turn_waits(worker, clock, match, guests):
    ana, ben, spare = (worker.sit(match, guest) for guest in (*guests, guests[1]))
    # The grace that follows joining is long over.
    clock.advance(32.5)
    spare.close()
    ana.close()
    clock.advance(10 - MOMENT)
    assert marked_away(match) == []
    clock.advance(NEXT_LOOK)
    assert marked_away(match) == [0]
    clock.advance(600)
    assert ben.settle()["no_clock"] == "Ana is away, and the turn waits."

    ana = worker.sit(match, guests[0])
    assert not any(person.is_away for person in stored(match).seated())
    ana.send(do="roll", after=0)
    assert ben.expect(after=1)["die"]["seat"] == 0


def test_a_reload_within_the_grace_goes_unnoticed(worker, clock, match, guests):
    ana, _ = (worker.sit(match, guest) for guest in guests)
    clock.advance(32.5)
    ana.close()
    clock.advance(10 - MOMENT)
    worker.sit(match, guests[0])
    clock.advance(60)
    assert marked_away(match) == []


def test_a_player_who_never_connects_is_away_after_the_grace(worker, clock, match, guests):
    clock.advance(60)
    worker.sit(match, guests[1])
    clock.advance(10 - MOMENT)
    assert marked_away(match) == []
    clock.advance(NEXT_LOOK)
    assert marked_away(match) == [0]


def test_heartbeats_come_every_ten_seconds_and_answers_keep_a_seat(worker, clock, match, guests):
    tabs = [worker.sit(match, guest) for guest in guests]
    clock.advance(5)
    before = len(tabs[0].messages)
    clock.advance(120)
    assert [each["type"] for each in tabs[0].messages[before:]] == ["beat"] * 12
    assert [tab.close_code() for tab in tabs] == [None, None]
    assert marked_away(match) == []


def test_silent_connections_are_noticed(worker, clock, match, guests):
    ana, ben = (worker.sit(match, guest) for guest in guests)
    clock.advance(15)
    # The worst moment to die is just after answering a heartbeat.
    heard = len(ana.messages)
    while len(ana.messages) == heard:
        clock.advance(clock.settle())
    ana.is_silent = True

    clock.advance(25 - MOMENT)
    assert (ana.close_code(), marked_away(match)) == (None, [])
    clock.advance(NEXT_LOOK + MOMENT)
    assert ana.close_code() == 4408
    # One look closes the socket, and the next finds that its lease has ended.
    clock.advance(NEXT_LOOK)
    assert marked_away(match) == [0]
    assert ben.settle()["no_clock"] == "Ana is away, and the turn waits."


def test_a_dead_workers_players_are_away_when_its_leases_end(new_worker, clock, match, guests):
    doomed, survivor = new_worker(), new_worker()
    doomed.sit(match, guests[0])
    ben = survivor.sit(match, guests[1])
    # It has just renewed the leases for the sixth time.
    clock.advance(60)
    doomed.kill()
    clock.advance(25 - MOMENT)
    assert marked_away(match) == []
    clock.advance(NEXT_LOOK)
    assert marked_away(match) == [0]
    assert ben.settle()["no_clock"] == "Ana is away, and the turn waits."


def test_leases_that_nobody_could_renew_mark_nobody_away(new_worker, clock, failing, match, guests):
    one, two = new_worker(), new_worker()
    one.sit(match, guests[0])
    two.sit(match, guests[1])
    with failing("UPDATE ON board_arcade_lease"):
        clock.advance(60)
    one.kill()
    # Leases count again once every living worker has had time to renew its own.
    clock.advance(25 - MOMENT)
    assert marked_away(match) == []
    clock.advance(NEXT_LOOK)
    assert marked_away(match) == [0]
