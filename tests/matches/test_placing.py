"""Places, quitting and the terms of a rated match, at reserved and public tables."""

import random
from contextlib import suppress
from functools import reduce

import pytest

from board_arcade.display import naming, sentences
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands, placing
from board_arcade.matches.entries import apply, first_state, require_sound
from board_arcade.matches.state import Stage
from tests.support.arranging import Public, Reserved
from tests.support.deciding import ALWAYS_UP, DAY, Bench, header_for

NAMES = ["ana", "ben", "cat", "dan"]


def test_it_starts_only_when_all_are_there_together():
    table = Reserved("ana", "", "ben")
    table.tick(1, "ana")
    table.tick(100, "ben", ana=30)
    assert table.match.stage is Stage.LOBBY
    assert table.tick(200, "ana", "ben") == ["back", "start"]


def test_those_who_came_at_different_times_do_not_forfeit():
    table = Reserved("ana", "ben")
    table.tick(1, "ana")
    table.tick(100, "ben", ana=30)
    table.tick(600)
    assert (table.match.stage, table.match.departures) == (Stage.PLAYING, {})


def test_those_who_do_not_come_share_the_last_place():
    table = Reserved(*NAMES)
    table.tick(1, "cat")
    table.tick(600)
    assert (table.winners, table.places) == ((2,), [2, 2, 1, 2])


def test_a_rated_match_ends_when_one_side_is_left_and_later_leavers_come_first():
    table = Reserved(*NAMES).begin().each_acts()
    for at, player in enumerate(["ben", "dan"], 2):
        assert table.do(player, commands.Leave(), at) == ["leave"]
    assert table.do("ana", commands.Leave(), 9) == ["leave", "end"]
    assert (table.match.ending, table.winners, table.places) == ("won", (2,), [2, 4, 1, 3])


def test_a_team_plays_on_while_one_partner_stays():
    table = Reserved(*NAMES, game="ludo", teams=True).begin()
    for at, player in enumerate(["ana", "ben"], 2):
        assert table.do(player, commands.Leave(), at) == ["leave"]
    table.do("dan", commands.Leave(), 9)
    assert (table.winners, table.places) == ((2,), [4, 3, 1, 2])


@pytest.mark.parametrize("leaver", [0, 1])
def test_an_unrated_match_goes_on_and_the_leaver_is_last_whoever_wins(leaver):
    table = Reserved("ana", "ben", rated=False).begin()
    assert table.do(NAMES[leaver], commands.Leave()) == ["leave"]
    table.finish()
    assert table.places[leaver] == 2 == table.places[1 - leaver] + 1
    assert table.winners == (1 - leaver,)
    assert sentences.headline(table.match, False) == f"{NAMES[1 - leaver]} wins!"
    assert naming.seat_names(table.match) == ["ana", "ben"]


def test_those_who_stayed_share_first_place_if_a_quitters_bot_finishes_first():
    (seat,) = Reserved(*NAMES[:3]).begin().finish().winners
    table = Reserved(*NAMES[:3]).begin().each_acts()
    table.do(NAMES[seat], commands.Leave())
    stayed = " and ".join(name for name in NAMES[:3] if name != NAMES[seat])
    assert table.finish().places == [2 if n == seat else 1 for n in range(3)]
    assert sentences.headline(table.match, False) == f"{stayed} share first place."


def test_a_watcher_who_takes_a_seat_over_plays_for_its_place():
    for leaver in (0, 1):
        room = Bench("ana", "ben", "cleo", seats=2).start()
        room.do(NAMES[leaver], commands.Leave())
        room.do(NAMES[1 - leaver], commands.GiveSeat(room.number("cleo"), leaver))
        match = room.finish().match
        assert placing.places(match) == list(match.result.places)
        (winner,) = match.result.winners
        assert sentences.headline(match, False) == f"{room.seats[winner]} wins!"
        assert list(placing.quitters(match)) == [leaver]


def test_someone_who_comes_back_before_the_end_has_stayed():
    table = Reserved("ana", "ben").begin()
    assert "away" in table.tick(25, "ben", ana=15)
    table.tick(26, "ana", "ben")
    assert placing.quitters(table.finish().match) == {}


def test_leaving_after_the_end_changes_nothing():
    table = Reserved("ana", "ben").begin().finish()
    assert table.tick(500) == []
    assert table.refusal("ana", commands.Leave()) == "game_over"


def test_a_rated_match_gives_no_hints_and_no_seat_changes_hands():
    table = Reserved(*NAMES, game="ludo", teams=True)
    ana = table.number("ana")
    lobby = [commands.Start(), commands.Sit(ana, 1), commands.Join("ana", "", another=True)]
    lobby += [commands.Configure({}, 4, 0, True), commands.Remove(table.number("ben"))]
    assert {table.refusal("ana", each) for each in lobby} == {"not_opener", "seats_arranged"}
    table.begin().do("ben", commands.Leave())
    assert table.refusal("ben", commands.Join("ben", "")) == "seats_arranged"
    assert table.refusal("ana", commands.GiveSeat(ana, 1)) == "not_opener"
    alone = table.match._replace(seats=(ana, 0, 0, 0))
    assert (alone.gives_hints(), alone._replace(rated=False).gives_hints()) == (False, True)
    rematch = commands.Rematch(header_for("ludo", number=2))
    assert table.finish().refusal("ana", rematch) == "seats_arranged"


def test_in_a_room_a_seat_that_is_given_away_is_quit_until_it_is_given_back():
    room = Bench("ana", "ben", seats=2).start()
    room.join("cat")
    room.hand_over("ben", by="ana", at=20).do("ana", commands.GiveSeat(room.number("cat"), 1))
    assert list(placing.quitters(room.match)) == [1]
    room.do("cat", commands.Leave())
    room.do("ana", commands.GiveSeat(room.number("ben"), 1))
    assert placing.quitters(room.match) == {}


def test_starting_a_new_solo_game_is_quitting_the_old_one():
    solo = Bench("ana", solo=True).start()
    solo.do("ana", commands.Rematch(header_for("snakes", True, 2)))
    assert placing.places(solo.match) == [2, 1, 1, 1]


def any_command(chance, match, player):
    here = frozenset(chance.sample(NAMES, chance.randrange(5)))
    person, seat = chance.choice([*match.people, 999]), chance.randrange(4)
    return chance.choice(
        [
            *[commands.Tick(here, {}, hurry=True, uptime=ALWAYS_UP)] * 8,
            *[commands.Roll(match.actions), commands.JoinPublic(player, player, True)] * 3,
            *(commands.Join(player, player), commands.Sit(person, seat), commands.Remove(person)),
            *(commands.GiveSeat(person, seat), commands.Start(), commands.Leave()),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_every_seat_gets_a_place_and_quitters_come_last(seed):
    chance, seats = random.Random(seed), 2 + seed % 3
    table = (
        Public("ana", seats=seats) if seed % 2 else Reserved(*NAMES[:seats], rated=seed % 4 == 0)
    )
    at = 0
    while table.match.stage is not Stage.OVER:
        player, at = chance.choice(NAMES), at + chance.choice([0, 1, 5, 40] * 40 + [8 * DAY])
        command = any_command(chance, table.match, player)
        with suppress(Refused):
            table.do(None if isinstance(command, commands.Tick) else player, command, at)
        require_sound(match := table.match)
        assert match.opener is None
        assert len({person.player for person in match.seated()}) == len(match.people)
    assert reduce(apply, table.log[1:], first_state(match.header, table.log[0])) == match
    places, quit_ = table.places, placing.quitters(match)
    assert (len(places), min(places)) == (seats, 1)
    assert all(places[a] > places[b] for a in quit_ for b in range(seats) if b not in quit_)
