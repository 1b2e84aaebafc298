"""Places, quitting and the terms of a rated match, at reserved and public tables."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import pytest

from board_arcade.display import sentences
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands, deadlines, placing
from board_arcade.matches.decide.arranging import Reservation, open_public, open_reserved
from board_arcade.matches.entries import apply, first_state, require_sound
from board_arcade.matches.state import Arrangement, Stage
from tests.support.deciding import DAY, T0, Bench, header_for

NAMES = ["ana", "ben", "cat", "dan"]


class Reserved(Bench):
    """An empty name is a bot's seat. The deadline is at 600 s."""

    def __init__(self, *players, game="snakes", rated=True, **options):
        terms = {"arrangement": Arrangement.RESERVED, "starts_by": T0 + 600, "wants_rating": rated}
        header = replace(header_for(game), **terms)
        seats = [Reservation(player, player) for player in players]
        self.match, log, _ = open_reserved(header, header.set_up(options, len(players)), seats, T0)
        self.now, self.log = T0, list(log)

    def begin(self):
        self.tick(1, *(person.player for person in self.match.seated()))
        return self.start()

    @property
    def places(self):
        return placing.places(self.match)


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
    assert (table.match.stage, table.match.departures) == (Stage.SEEDING, {})


def test_those_who_do_not_come_share_the_last_place():
    table = Reserved(*NAMES)
    table.tick(1, "cat")
    table.tick(600)
    assert (table.match.winners, table.places) == ((2,), [2, 2, 1, 2])


def test_a_rated_match_ends_when_one_side_is_left_and_later_leavers_come_first():
    table = Reserved(*NAMES).begin()
    for at, player in enumerate(["ben", "dan"], 2):
        assert table.do(player, commands.Leave(), at) == ["leave"]
    assert table.do("ana", commands.Leave(), 9) == ["leave", "end"]
    assert (table.match.ending, table.match.winners, table.places) == ("won", (2,), [2, 4, 1, 3])


def test_a_team_plays_on_while_one_partner_stays():
    table = Reserved(*NAMES, game="ludo", teams=True).begin()
    for at, player in enumerate(["ana", "ben"], 2):
        assert table.do(player, commands.Leave(), at) == ["leave"]
    table.do("dan", commands.Leave(), 9)
    assert (table.match.winners, table.places) == ((0, 2), [4, 3, 1, 2])


@pytest.mark.parametrize("leaver", [0, 1])
def test_an_unrated_match_goes_on_and_the_leaver_is_last_whoever_wins(leaver):
    table = Reserved("ana", "ben", rated=False).begin()
    assert table.do(NAMES[leaver], commands.Leave()) == ["leave"]
    table.finish()
    assert table.places[leaver] == 2 == table.places[1 - leaver] + 1
    assert table.match.winners == table.match.result.winners


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize("missing", [{"away_since": T0}, {"timeouts": 2}])
def test_being_away_or_idle_at_the_end_is_quitting_only_if_it_is_rated(rated, missing):
    match = Reserved("ana", "ben", rated=rated).begin().finish().match
    (seat,) = match.winners
    winner = match.person_in(seat)._replace(**missing)
    match = match._replace(people={**match.people, winner.number: winner})
    assert list(placing.quitters(match)) == [seat] * rated
    assert placing.places(match)[seat] == 1 + rated
    assert sentences.headline(match, False) == f"{NAMES[seat ^ rated]} wins!"


def test_someone_who_comes_back_before_the_end_has_stayed():
    table = Reserved("ana", "ben").begin()
    assert "away" in table.tick(25, "ben", ana=15)
    table.tick(26, "ana", "ben")
    assert placing.quitters(table.finish().match) == {}


def test_leaving_after_the_end_changes_nothing():
    table = Reserved("ana", "ben").begin().finish()
    assert table.tick(500) == []
    assert table.refusal("ana", commands.Leave()) == "game_over"


def test_the_clock_runs_in_a_rated_match_even_for_the_last_one_present():
    for rated in (True, False):
        table = Reserved("ana", "ben", rated=rated).begin()
        table.tick(25, "ana", ben=15)
        assert deadlines.clock_ends_at(table.match) == (T0 + 31 if rated else None)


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
    room.tick(100, "ana", "cat", ben=20)
    room.do("ana", commands.GiveSeat(room.number("cat"), 1))
    assert list(placing.quitters(room.match)) == [1]
    room.do("cat", commands.Leave())
    room.do("ana", commands.GiveSeat(room.number("ben"), 1))
    assert placing.quitters(room.match) == {}


def test_starting_a_new_solo_game_is_quitting_the_old_one():
    solo = Bench("ana", solo=True).start()
    solo.do("ana", commands.Rematch(header_for("snakes", True, 2)))
    assert placing.places(solo.match) == [2, 1, 1, 1]


def public(seats):
    terms = {"arrangement": Arrangement.PUBLIC, "starts_by": T0 + 20, "wants_rating": True}
    header, table = replace(header_for("snakes"), **terms), Reserved("ana", "ben")
    first = commands.JoinPublic("ana", "ana", True)
    table.match, log, _ = open_public(header, header.set_up({}, seats), first, T0)
    table.log = list(log)
    return table


def any_command(chance, match, player):
    here = frozenset(chance.sample(NAMES, chance.randrange(5)))
    person, seat = chance.choice([*match.people, 999]), chance.randrange(4)
    return chance.choice(
        [
            *[commands.Tick(here, {}, hurry=True)] * 8,
            *[commands.Roll(match.actions), commands.JoinPublic(player, player, True)] * 3,
            *(commands.Join(player, player), commands.Sit(person, seat), commands.Remove(person)),
            *(commands.GiveSeat(person, seat), commands.Start(), commands.Leave()),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_every_seat_gets_a_place_and_quitters_come_last(seed):
    chance, seats = random.Random(seed), 2 + seed % 3
    table = public(seats) if seed % 2 else Reserved(*NAMES[:seats], rated=seed % 4 == 0)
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
