"""Those who wait at a public table agree to start at once without bots."""

from dataclasses import replace
from functools import reduce

import pytest

from board_arcade.matches import early_start
from board_arcade.matches.commands import JoinPublic, KeepWaiting, Leave, StartNow
from board_arcade.matches.deadlines import starts_at
from board_arcade.matches.entries import apply, first_state, require_sound
from tests.support.arranging import Public, Reserved
from tests.support.deciding import Bench


def waiting(*players, game="ludo", **terms):
    return Public(*players, seats=4, game=game, **terms)


def agree(table, *players):
    for player in players:
        table.do(player, StartNow())
    return table


def with_header(table, **changes):
    table.match = table.match._replace(header=replace(table.match.header, **changes))
    return table


@pytest.mark.parametrize("game", ["ludo", "snakes"])
@pytest.mark.parametrize("players", [["ana", "ben"], ["ana", "ben", "cat"]])
def test_it_starts_rated_with_that_many_seats_once_the_last_agrees(game, players):
    table = agree(waiting(*players, game=game), *players[:-1])
    assert table.match.stage == "lobby"
    agree(table, players[-1])
    assert (table.seats, table.match.stage, table.match.rated) == (players, "seeding", True)
    table.start().finish()
    assert (len(table.places), table.match.rated) == (len(players), True)
    replayed = reduce(apply, table.log[1:], first_state(table.match.header, table.log[0]))
    require_sound(replayed)
    assert replayed == table.match


def test_it_is_friendly_with_a_guest_or_without_ratings():
    with_guest = waiting("ana")
    with_guest.do("ben", JoinPublic("ben", "ben", False))
    for table in (with_guest, waiting("ana", "ben", rated=False)):
        agree(table, "ana", "ben")
        assert (table.seats, table.match.rated) == (["ana", "ben"], False)


def test_the_first_turn_is_drawn_evenly_among_the_seats_that_are_left():
    tables = [with_header(waiting("a", "b", "c"), secret=bytes([n]) * 32) for n in range(240)]
    turns = [agree(table, "a", "b", "c").match.position.turn for table in tables]
    assert all(60 <= turns.count(seat) <= 100 for seat in range(3))


def test_a_second_tap_changes_nothing_and_a_yes_can_be_taken_back_until_the_start():
    table = agree(waiting("ana", "ben"), "ana")
    assert table.do("ana", StartNow()) == []
    assert [table.do("ana", KeepWaiting()) for _ in range(2)] == [["unready"], []]
    assert agree(table, "ben").match.stage == "lobby"
    assert agree(table, "ana").do("ana", StartNow()) == []
    assert table.refusal("ana", KeepWaiting()) == "already_started"


def test_a_newcomer_is_asked_too_and_their_leaving_lets_the_others_start():
    table = agree(waiting("ana", "ben"), "ben")
    table.do("cat", JoinPublic("cat", "cat", True))
    assert agree(table, "cat").match.stage == "lobby"
    table.do("ana", Leave())
    assert (table.seats, table.match.rated, table.match.departures) == (["ben", "cat"], True, {})


def test_whoever_is_away_is_left_out():
    table = agree(waiting("ana", "ben", "cat"), "ana", "cat")
    table.tick(11, "ana", "cat")
    assert (table.seats, table.match.stage) == (["ana", "cat"], "seeding")
    assert table.refusal("ben", StartNow()) == "not_seated"


def test_a_yes_lapses_when_its_player_goes_away():
    table = agree(waiting("ana", "ben"), "ana")
    table.tick(11, "ben")
    assert table.refusal("ben", StartNow()) == "no_early_start"
    table.tick(12, "ana", "ben")
    assert agree(table, "ben").match.stage == "lobby"


def test_a_yes_to_a_friendly_game_does_not_start_a_rated_one():
    table = waiting("ana", "ben")
    table.do("cat", JoinPublic("cat", "cat", False))
    agree(table, "ana", "ben").do("cat", Leave())
    assert table.match.stage == "lobby"
    assert agree(table, "ana", "ben").match.rated


def test_bots_still_come_if_not_everyone_agrees_in_time():
    table = agree(waiting("ana", "ben"), "ana")
    table.tick(20, "ana", "ben")
    assert table.seats == ["ana", "ben", "bot", "bot"]


@pytest.mark.parametrize("option", ["teams", "play_on"])
def test_a_switch_that_needs_more_seats_is_dropped_unless_it_is_locked(option):
    options = {option: True, "quick": True}
    locked = with_header(waiting("ana", "ben", **options), locked=(option,))
    assert locked.refusal("ana", StartNow()) == "no_early_start"
    kept = agree(waiting("ana", "ben", **options), "ana", "ben").match.setup.options
    assert (kept[option], kept["quick"]) == (False, True)


def test_it_is_not_for_one_person_a_room_or_a_reserved_table():
    for table in (waiting("ana"), Bench("ana", "ben"), Reserved("ana", "ben", "")):
        assert early_start.smaller_setup(table.match) is None
        assert table.refusal("ana", StartNow()) == "no_early_start"


def test_a_late_arrival_has_time_to_agree():
    table = waiting("ana")
    opened_at = table.now
    table.do("ben", JoinPublic("ben", "ben", True))
    assert starts_at(table.match) == opened_at + 20
    table.now = opened_at + 19
    table.do("cat", JoinPublic("cat", "cat", True))
    assert starts_at(table.match) == opened_at + 29
