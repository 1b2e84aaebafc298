"""What a room's page tells each visitor, and that its buttons work."""

import random
from contextlib import suppress

import pytest

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands, parsing
from board_arcade.matches.decide import decide
from tests.matches.test_invariants import PLAYERS, random_command
from tests.support.deciding import T0, Bench, header_for, seating
from tests.support.rendering import Shown


def idle(room, seat):
    """Lets the clock run out on a seat twice."""
    here = [person.player for person in room.match.people.values()]
    for _ in range(2):
        room.play_until(lambda match: match.position.turn == seat)
        assert "timeout" in room.tick(room.now - T0 + 31, *here)
    return room


def test_everyone_sees_who_runs_the_room_in_play():
    room = Bench("ana", "ben").start()
    assert "You run the room." in Shown(room, "ana").words
    for visitor in ("ben", "stranger"):
        assert "ana runs the room." in Shown(room, visitor).words


@pytest.mark.parametrize("has_started", [False, True])
def test_everyone_sees_who_takes_over_from_an_absent_opener_and_when(has_started):
    room = Bench("ana", "ben", "cat")
    if has_started:
        room.start()
    room.tick(70, "ben", "cat", ana=20)
    for visitor in ("cat", "stranger"):
        assert "is away. If that lasts, ben takes over within 4:10." in Shown(room, visitor).words
    room.tick(100, "cat", ben=90)
    assert "cat takes over within 3:40." in Shown(room, "cat").words
    room.tick(320, "cat")
    assert "takes over" not in Shown(room, "stranger").words
    assert room.opener == "cat"


def test_an_opener_who_returns_as_a_watcher_is_promised_nothing():
    room = Bench("ana", seats=2).start()
    room.join("ana again")
    room.tick(400, "ana again")
    words = Shown(room, "ana again").words
    assert "passes to another seated player, but none is here" in words
    assert "the browser that you used before" in words


def test_a_shared_phone_names_its_idle_seat_and_keeps_the_board():
    room = Bench("ana")
    room.join("ana", "Kit", another=True)
    page = Shown(idle(room.start(), 1).play_until(lambda match: match.position.turn == 0), "ana")
    assert "A bot is playing for Kit." in page.words
    assert "ba-result" not in page.text
    assert {"roll", "resume"} <= page.verbs
    assert "A bot is playing for you." in Shown(idle(room, 0), "ana").words


def test_a_player_whose_seat_was_given_away_is_told_and_asks_for_nothing():
    room = Bench("ana", "ben", seats=2).start()
    room.join("wes")
    idle(room, 1).do("ana", commands.GiveSeat(room.number("wes"), 1))
    ben, ana = Shown(room, "ben"), Shown(room, "ana")
    assert ben.config["news"].startswith("Your seat was given to someone else.")
    assert ben.config["news"] in ben.words
    assert "join" in ben.verbs
    assert (ana.config["news"], ana.config["arrivals"]) == ("", [])
    assert "Waiting for a seat" not in ana.words

    room.join("ben")
    assert "was given" not in Shown(room, "ben").words
    assert Shown(room, "ana").config["news"] == "ben asks for a seat."


def test_a_rematch_brings_along_whoever_has_a_seat_by_then():
    room = Bench("ana", "ben", "wes", "zoe", seats=2).start()
    idle(room, 1).do("ana", commands.GiveSeat(room.number("wes"), 1))
    for player in ("ana", "wes"):
        room.finish().do(player, commands.Rematch(header_for("snakes", number=2)))
    assert seating(room.sequel.match) == ["ana", "wes"]
    assert room.sequel.match.watchers() == []


def test_a_removed_player_who_asks_again_is_offered_no_seat():
    room = Bench("ana", "ben")
    room.do("ana", commands.Remove(room.number("ben")))
    room.join("ben")
    page = Shown(room, "ben")
    assert "sit" not in page.verbs
    assert "You were removed" in page.words


def test_nobody_is_offered_a_place_in_a_full_queue():
    page = Shown(Bench(*map(str, range(22)), seats=2), "stranger")
    assert "join" not in page.verbs
    assert "Too many people are waiting" in page.words


def command_of(fields, match, player):
    if fields["do"] == "join":
        return commands.Join(player, "", "another" in fields)
    if fields["do"] == "rematch":
        return commands.Rematch(header_for("ludo", number=2))
    return parsing.parse_command(fields, match.header.game)


@pytest.mark.parametrize("seed", range(5))
def test_no_button_is_refused(seed):
    chance = random.Random(seed)
    room = Bench(*PLAYERS[:3], game="snakes", clock=15)
    room.do("ana", commands.Remove(room.number("cat")))
    room.join("cat")
    pressed = set()
    for _ in range(12):
        for _ in range(10):
            player, at = chance.choice(["ana", *PLAYERS]), room.now - T0 + chance.choice([0, 16])
            with suppress(Refused):
                command = random_command(chance, room.match, player, T0 + at)
                room.do(None if isinstance(command, commands.Tick) else player, command, at)
        for player in chance.sample(PLAYERS, 2):
            for fields in Shown(room, player).buttons:
                # These forms have fields to fill in, or send no command.
                if fields["do"] in ("configure", "pace", "continue"):
                    continue
                # The script holds a roll back until the seeds are in, and a dialog hides the other.
                is_early = fields["do"] == "roll" and not room.match.seeds
                if not is_early and "confirmed" not in fields:
                    command = command_of(fields, room.match, player)
                    decide(room.match, command, frozenset({player}), room.now + 2)
                    pressed.add(fields["do"])
    assert pressed >= {"join", "leave", "remove"}
