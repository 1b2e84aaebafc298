"""Absence at a friendly table: the turn clock, stand-ins, sleep and abandonment."""

import pytest

from board_arcade.matches import deadlines
from board_arcade.matches.commands import HandOver, React, Resume, Roll, Tick, Uptime
from board_arcade.matches.state import Ending
from tests.support.deciding import DAY, T0, Bench, must_choose

BOTH = ("ana", "ben")


@pytest.fixture
def pair():
    return Bench(*BOTH, seats=2).start()


def clock(bench):
    phases = bench.view()["clock"]
    return phases[0]["until"] if phases else None


def arrive(bench, player, at, **until):
    """As on a new connection, which sees the leases as they were before it."""
    leases = {name: T0 + end for name, end in until.items()}
    return bench.do(None, Tick(frozenset({player}), leases), at)


@pytest.mark.parametrize("seconds", [0, 300])
def test_being_away_is_only_a_badge(seconds):
    room = Bench(*BOTH, seats=2, clock=seconds).start()
    assert room.tick(14.9, "ben", ana=15) == []
    assert room.tick(15, "ben", ana=15) == ["away"]
    assert room.tick(299, "ben") == []
    assert room.tick(299.5, *BOTH) == ["back"]
    assert room.roll("ana") == ["roll"]


def test_the_clock_runs_for_someone_who_is_away_and_a_return_does_not_refill_it(pair):
    pair.tick(15, "ben")
    assert clock(pair) == 15
    pair.tick(20, *BOTH)
    assert clock(pair) == 10


def test_a_bot_plays_on_for_someone_who_stays_away_until_they_return(pair):
    assert pair.tick(30, "ben") == ["away", "timeout", "roll"]
    pair.roll("ben")
    assert pair.tick(60, "ben") == ["timeout", "roll"]
    pair.roll("ben")
    assert pair.view()["status"] == "A bot is playing for ana."
    assert pair.tick(60.1, *BOTH) == ["back"]
    assert (clock(pair), pair.roll("ana")) == (30, ["roll"])


def test_after_30_seconds_away_any_other_player_can_hand_the_seat_to_a_bot():
    room = Bench(*BOTH, "cat", "eve", seats=3, clock=0).start()
    hand_over = HandOver(room.number("ana"))
    assert room.refusal("cat", hand_over, 5) == "no_hand_over"
    room.tick(15, "ben", "cat", "eve", ana=15)
    assert room.view()["no_clock"] == "ana is away, and the turn waits."
    assert room.refusal("cat", hand_over, 44.9) == "no_hand_over"
    assert room.refusal("eve", hand_over, 45) == "not_seated"
    assert [room.do(each, hand_over) for each in ("cat", "ben")] == [["hand_over"], []]
    assert room.tick(46, "ben", "cat", "eve") == ["roll"]
    room.tick(47, *BOTH, "cat", "eve")
    assert not room.match.is_bot_held(0)


def test_the_log_says_who_played_also_when_a_bot_only_finishes_a_turn():
    room = Bench(*BOTH, game="ludo").start().play_until(must_choose)
    assert room.tick(30, *BOTH) == ["timeout", "move"]
    *_, rolled, moved = (line["text"] for line in room.view()["log"])
    assert (rolled.split(" rolled")[0], moved[:10]) == ("ana", "ana's bot ")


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


def test_a_clock_that_ran_out_on_no_screen_starts_again(pair):
    assert pair.tick(45, *BOTH) == ["wake"]
    assert clock(pair) == 30


def test_no_time_runs_out_before_the_site_is_known_to_have_been_up(pair):
    assert pair.tick(31, *BOTH, uptime=None) == []
    assert pair.tick(31, *BOTH, uptime=Uptime(0, T0 + 29.9)) == []
    assert deadlines.next_tick_at(pair.match, pair.now) == pair.now + deadlines.LOOK_AGAIN
    assert pair.tick(31, *BOTH, uptime=Uptime(0, T0 + 30)) == ["timeout", "roll"]


def test_a_turn_that_trouble_interrupted_starts_afresh(pair):
    after_trouble = Uptime(T0 + 31, T0 + 99)
    assert pair.tick(32, *BOTH, uptime=after_trouble) == ["wake"]
    assert clock(pair) == 30
    assert pair.tick(62, *BOTH, uptime=after_trouble) == ["timeout", "roll"]


def test_a_table_goes_on_when_the_servers_clock_is_set_back(pair):
    pair.do("ana", React("hello"), 100)
    pair.roll("ana")
    assert pair.tick(100 - 3600, *BOTH) == ["rewind"]
    assert clock(pair) == 30
    assert pair.do("ana", React("hello")) == ["react"]
    assert pair.tick(130 - 3600, "ana") == ["away", "timeout", "roll"]


def test_a_table_sleeps_with_only_a_watcher_and_says_so():
    room = Bench(*BOTH, "eve", seats=2).start()
    assert room.tick(60, "eve") == ["away", "away"]
    assert room.tick(600, "eve", hurry=True) == []
    assert "Everyone has left" in room.view()["status"]


def test_waking_restarts_the_clock_and_gives_the_others_time_to_return(pair):
    assert arrive(pair, "ben", DAY, ana=10, ben=10) == ["wake"]
    assert clock(pair) == 30
    assert pair.tick(DAY + 9.9, "ben") == []
    assert pair.tick(DAY + 10, "ben") == ["away"]


def test_waking_restarts_a_bots_delay():
    solo = Bench("ana", solo=True).start()
    solo.roll("ana")
    assert arrive(solo, "ana", DAY) == ["wake"]
    assert solo.now < deadlines.next_tick_at(solo.match, solo.now)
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
