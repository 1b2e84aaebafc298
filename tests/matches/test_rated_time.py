"""The clock and the reserve of a rated match, and what the site's trouble does to them."""

import pytest

from board_arcade.display import sentences
from board_arcade.display.rating_notes import why_unrated
from board_arcade.matches import commands, deadlines, placing
from board_arcade.matches.commands import Uptime
from tests.support.arranging import Public, Reserved
from tests.support.deciding import DAY, T0

BOTH = ("ana", "ben")


@pytest.fixture
def table():
    """Both have played, and Ana's turn begins at 0 s."""
    return Reserved(*BOTH).begin().each_acts()


def phases(table):
    return [tuple(each.values()) for each in table.view()["clock"]]


def test_a_slow_turn_draws_on_the_reserve_for_the_rest_of_the_match(table):
    assert phases(table) == [
        (30, "left for ana. Then their reserve runs down."),
        (150, "of reserve left for ana, who then forfeits."),
    ]
    table.roll("ana", at=80)
    table.roll("ben", at=110)
    assert table.view()["reserves"] == [70, 120]
    assert [left for left, _ in phases(table)] == [30, 100]


@pytest.mark.parametrize("here", [(), ("ana",), ("ben",), BOTH])
def test_whoever_is_there_the_seat_forfeits_when_its_reserve_is_gone(table, here):
    assert {*table.tick(149.9, *here)} <= {"away"}
    assert deadlines.unattended_due_at(table.match) == T0 + 150
    assert table.tick(150, *here) == ["leave", "end"]
    assert (table.places, table.match.rated) == ([2, 1], True)
    assert sentences.result(table.match, False) == "ben wins! ana ran out of time."


def test_a_return_gives_no_time_back_and_no_bot_can_be_asked_for(table):
    table.tick(60, "ben")
    assert table.refusal("ben", commands.HandOver(table.number("ana")), 100) == "no_hand_over"
    table.tick(140, *BOTH)
    assert phases(table)[-1][0] == 10


def test_with_more_sides_left_a_bot_moves_the_seat_which_stays_last_for_good():
    table = Reserved(*BOTH, "cat").begin().each_acts()
    assert table.tick(150, "ben", "cat")[-1] == "leave"
    assert table.tick(151) == ["away", "away", "roll"]
    assert table.view()["log"][-1]["text"].startswith("ana's bot ")
    table.tick(152, *BOTH, "cat")
    assert table.refusal("ana", commands.Resume()) == "not_seated"
    assert table.finish().places[0] == max(table.places) > sorted(table.places)[1]


def test_a_public_match_is_called_off_after_the_first_clock_of_a_side_that_never_acts():
    table = Public(*BOTH).start()
    table.roll("ana", at=100)
    assert phases(table) == [(30, "left for ben to begin, or the game is called off.")]
    assert table.tick(130, *BOTH) == ["leave", "unrate", "end"]
    assert (table.match.ending, table.winners) == ("abandoned", ())
    assert sentences.result(table.match, False) == "This game was called off. ben did not play."
    assert why_unrated(table.match) == "No rating has changed."


@pytest.mark.parametrize("leaver", BOTH)
def test_a_resignation_before_everyone_has_played_calls_a_public_match_off(leaver):
    table = Public(*BOTH).start()
    table.roll("ana")
    table.do(leaver, commands.Leave())
    assert (table.match.is_called_off, table.match.rated) == (True, False)


def test_a_partner_who_never_acts_does_not_call_off_a_side_that_has():
    table = Public(*BOTH, "cat", "dan", game="ludo", teams=True).start()
    table.play_until(lambda match: match.position.turn == 2)
    assert table.tick(150, *BOTH, "dan") == ["away", "leave"]
    assert table.match.rated


def test_at_a_reserved_table_a_forfeit_without_play_keeps_its_places_and_is_not_rated():
    table = Reserved(*BOTH).begin()
    assert table.tick(149, *BOTH) == []
    table.tick(150, *BOTH)
    assert (table.match.ending, table.places, table.match.rated) == ("won", [2, 1], False)
    assert why_unrated(table.match) == "This game is not rated, because somebody never played."


def test_trouble_late_in_a_turn_costs_neither_the_turn_nor_the_reserve(table):
    assert table.tick(100, *BOTH, uptime=Uptime(T0 + 100, T0 + 100)) == ["wake"]
    table.roll("ana", at=130)
    assert table.view()["reserves"] == [120, 120]


def test_a_forfeit_that_fell_in_the_trouble_is_put_off_for_whoever_comes_back_second(table):
    uptime = Uptime(T0 + DAY, T0 + 2 * DAY)
    assert table.tick(DAY, "ana", uptime=uptime)[:2] == ["put_off", "wake"]
    table.roll("ana")
    table.tick(DAY + 419, "ana", uptime=uptime)
    assert placing.quitters(table.match) == {}
    assert table.tick(DAY + 420, "ana", uptime=uptime) == ["leave", "end"]


@pytest.mark.parametrize(("back_at", "starts_at"), [(500, 600), (595, 895), (DAY, DAY + 300)])
def test_a_start_that_fell_in_the_trouble_is_put_off(back_at, starts_at):
    table = Reserved(*BOTH)
    table.tick(back_at, "ana", uptime=Uptime(T0 + back_at, T0 + back_at))
    assert deadlines.starts_at(table.match) == T0 + starts_at
