"""Takeover, the turn clock, sleep and abandonment."""

import pytest

from board_arcade.display.match_view import view_of
from board_arcade.matches import deadlines
from board_arcade.matches.commands import React, Resume, Roll, Tick
from board_arcade.matches.state import Ending
from tests.support.deciding import DAY, T0, Bench, must_choose

BOTH = ("ana", "ben")


@pytest.fixture
def pair():
    return Bench(*BOTH, seats=2).start()


def clock(bench):
    return view_of(bench.match, bench.now).clock


def arrive(bench, player, at, **until):
    """As on a new connection, which sees the leases as they were before it."""
    leases = {name: T0 + end for name, end in until.items()}
    return bench.do(None, Tick(frozenset({player}), leases), at)


def test_a_bot_stands_in_when_the_lease_ends_and_until_the_return(pair):
    assert pair.tick(14.9, "ben", ana=15) == []
    assert pair.tick(15, "ben", ana=15) == ["away", "roll"]
    pair.roll("ben")
    assert view_of(pair.match, pair.now).status == "A bot is playing for ana."
    assert pair.tick(25, *BOTH) == ["back"]
    assert pair.roll("ana") == ["roll"]


def test_a_newcomer_has_ten_seconds_to_connect():
    room = Bench(*BOTH)
    assert room.tick(9.9, "ana") == []
    assert room.tick(10, "ana") == ["away"]


def test_a_tick_without_leases_marks_nobody_away(pair):
    assert pair.do(None, Tick(frozenset({"ben"})), at=20) == []


def test_a_bot_moves_when_the_clock_runs_out(pair):
    assert clock(pair) == 30
    assert pair.tick(29.9, *BOTH) == []
    assert pair.tick(30, *BOTH) == ["timeout", "roll"]
    assert (pair.match.position.turn, clock(pair)) == (1, 30)


def test_one_timeout_covers_a_roll_and_its_move():
    room = Bench(*BOTH, game="ludo").start().play_until(must_choose)
    before = room.match.actions - 1
    room = Bench(*BOTH, game="ludo").start().play_until(lambda match: match.actions == before)
    assert room.tick(30, *BOTH) == ["timeout", "roll"]
    assert room.tick(35, *BOTH) == ["move"]
    assert (room.person("ana").timeouts, room.match.bot_finishes_turn) == (1, False)


@pytest.mark.parametrize("act", [Resume(), React("hello"), Roll(6)])
def test_after_two_timeouts_the_bot_stays_until_the_player_acts(pair, act):
    for at in (30, 60):
        assert pair.tick(at, *BOTH) == ["timeout", "roll"]
        pair.roll("ben")
    assert pair.tick(65, *BOTH) == ["roll"]
    pair.roll("ben")
    assert pair.do("ana", act)[0] == "back"
    assert not pair.match.is_bot_held(0)


def test_timeouts_count_only_in_a_row(pair):
    pair.tick(30, *BOTH)
    for player in ("ben", "ana", "ben"):
        pair.roll(player)
    assert pair.tick(60, *BOTH) == ["timeout", "roll"]
    assert not pair.match.is_bot_held(0)


@pytest.mark.parametrize(
    ("players", "choices"), [(BOTH, {"clock": 0}), (["ana"], {}), (["ana"], {"solo": True})]
)
def test_no_clock_runs_when_it_is_off_or_you_are_alone_with_bots(players, choices):
    room = Bench(*players, **choices).start()
    assert clock(room) is None
    assert room.tick(30, *players) == room.tick(30 * DAY, *players) == []


def test_the_clock_stops_while_the_only_rival_is_away_and_then_starts_afresh(pair):
    pair.tick(20, "ana")
    assert clock(pair) is None
    assert pair.tick(32, *BOTH) == ["back"]
    assert clock(pair) == 30


@pytest.mark.parametrize("seats", [2, 3], ids=["a watcher", "a third player"])
def test_the_return_of_someone_else_leaves_a_running_clock_alone(seats):
    room = Bench(*BOTH, "eve", seats=seats).start()
    assert room.tick(15, *BOTH) == ["away"]
    assert room.tick(20, *BOTH, "eve") == ["back"]
    assert clock(room) == 10


def test_a_deadline_that_nobody_attended_starts_again(pair):
    assert pair.tick(45, *BOTH) == ["wake"]
    assert clock(pair) == 30


def test_a_table_sleeps_with_only_a_watcher_and_says_so():
    room = Bench(*BOTH, "eve", seats=2).start()
    assert room.tick(60, "eve") == ["away", "away"]
    assert room.tick(600, "eve", hurry=True) == []
    assert "Everyone has left" in view_of(room.match, room.now).status


def test_waking_restarts_the_clock_and_gives_the_others_time_to_return(pair):
    assert arrive(pair, "ben", DAY, ana=10, ben=10) == ["wake"]
    assert clock(pair) == 30
    assert pair.tick(DAY + 9.9, "ben") == []
    assert pair.tick(DAY + 10, "ben") == ["away", "roll"]


def test_waking_restarts_a_bots_delay():
    solo = Bench("ana", solo=True).start()
    solo.roll("ana")
    assert arrive(solo, "ana", DAY) == ["wake"]
    assert solo.now < deadlines.next_tick_at(solo.match)
    assert solo.tick(DAY + 9, "ana") == ["roll"]


def test_seven_days_after_the_last_visit_a_table_is_abandoned_for_good(pair):
    assert arrive(pair, "ana", 8 * DAY + 1, ben=DAY) == ["end"]
    assert pair.match.ending is Ending.ABANDONED
    assert pair.tick(9 * DAY, *BOTH) == []
    assert pair.refusal("ana", Roll(0)) == "game_over"


def test_a_table_wakes_on_its_seventh_idle_day(pair):
    assert arrive(pair, "ana", 8 * DAY - 1, ben=DAY) == ["wake"]


def test_watchers_keep_no_table_alive():
    room = Bench(*BOTH, "eve", seats=2).start()
    room.tick(3 * DAY)
    assert room.tick(6 * DAY, "eve") == ["back"]
    assert room.tick(7 * DAY + 1, "eve") == ["end"]


@pytest.mark.parametrize(
    ("game", "visitor", "outcome"),
    [("snakes", "ana", "wake"), ("snakes", "eve", "end"), ("ludo", "ana", "end")],
)
def test_only_an_open_page_of_solo_snakes_waits_for_ever(game, visitor, outcome):
    solo = Bench("ana", game=game, solo=True).start()
    assert arrive(solo, visitor, 30 * DAY) == [outcome]
