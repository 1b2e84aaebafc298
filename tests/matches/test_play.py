import pytest

from board_arcade.engine import dice
from board_arcade.matches.commands import Leave, Move, React, Roll, Seed, Start
from board_arcade.matches.state import Ending, Stage
from tests.support.deciding import Bench, must_choose

A, B = "a" * 32, "b" * 32


def test_a_first_seed_stands_and_bots_give_none():
    room = Bench("ana", "ben")
    room.do("ana", Seed(A))
    assert room.do("ana", Seed(B)) == []
    assert room.do("ana", Start()) == ["start"]
    assert room.do("ben", Seed(B)) == ["seed", "begin"]
    assert room.match.seeds == (A, B, "", "")


def test_the_start_waits_two_seconds_for_seeds_and_later_ones_are_ignored():
    room = Bench("ana", "ben", seats=2)
    room.do("ana", Seed(A))
    room.do("ana", Start())
    assert room.refusal("ana", Roll(0), at=1) == "not_started"
    assert room.tick(1.9, "ana", "ben") == []
    assert room.tick(2, "ana", "ben") == ["begin"]
    assert room.do("ben", Seed(B)) == []
    assert room.match.seeds == (A, "")


def test_the_start_does_not_wait_for_an_absentee():
    room = Bench("ana", "ben")
    room.do("ana", Seed(A))
    room.tick(30, "ana")
    assert room.do("ana", Start()) == ["start", "begin"]


def test_a_roll_without_a_script_gives_the_empty_seed():
    solo = Bench("ana", solo=True)
    assert solo.roll("ana") == ["seed", "begin", "roll"]
    assert solo.match.seeds == ("",) * 4


@pytest.mark.parametrize("seed", ["a" * 31, "A" * 32, "g" * 32, A + "\n", f"{A},{A}"])
def test_a_bad_seed_is_malformed(seed):
    assert Bench("ana").refusal("ana", Seed(seed)) == "malformed"


def test_every_roll_follows_the_scheme_and_is_tallied():
    room = Bench("ana", game="ludo", seats=2, quick=True)
    room.do("ana", Seed(A))
    header, faces = room.match.header, [[], []]
    room.start()
    while room.match.stage is not Stage.OVER:
        before = room.match
        room.play_until(lambda match, before=before: match.actions > before.actions)
        if not before.position.moves:
            faces[before.position.turn].append(room.match.last_roll.faces[0])
    for seat, seen in enumerate(faces):
        numbers = range(len(seen))
        assert seen == [
            dice.face(header.secret, header.public_id, [A, ""], seat, n) for n in numbers
        ]
        counts = room.match.tallies[seat].counts
        assert (counts["rolls"], counts["sixes"]) == (len(seen), seen.count(6))
    assert room.match.ending is Ending.WON


@pytest.mark.parametrize(
    ("player", "command", "code"),
    [
        ("ben", Roll(0), "not_your_turn"),
        ("eve", Roll(0), "not_seated"),
        ("eve", Seed(A), "not_seated"),
        ("eve", React("hello"), "not_seated"),
        ("zoe", Move(0, "move -1"), "not_seated"),
        ("ana", Roll(1), "stale"),
        ("ana", Move(0, "move -1"), "roll_expected"),
        ("ana", React("<b>"), "malformed"),
    ],
)
def test_refusals_when_a_roll_is_due(player, command, code):
    room = Bench("ana", "ben", "eve", game="ludo", seats=2).start()
    assert room.refusal(player, command) == code


def test_refusals_when_a_move_is_due():
    room = Bench("ana", "ben", game="ludo").start().play_until(must_choose)
    after, legal = room.match.actions, room.match.position.moves[0].origin
    assert room.refusal("ana", Roll(after)) == "move_expected"
    assert room.refusal("ana", Move(after, "move 999")) == "illegal_move"
    assert room.refusal("ana", Move(after - 1, f"move {legal}")) == "stale"
    assert room.refusal("ben", Move(after, f"move {legal}")) == "not_your_turn"
    assert room.do("ana", Move(after, f"move {legal}")) == ["move"]


def test_nobody_rolls_before_the_start_or_after_the_end():
    room = Bench("ana")
    assert room.refusal("ana", Roll(0)) == "not_started"
    room.start().finish()
    assert room.refusal("ana", Roll(room.match.actions)) == "game_over"
    assert room.refusal("ana", Leave()) == "game_over"
    assert room.tick(100, "ana") == []


def test_a_double_tap_is_one_roll_even_for_two_seats_on_one_device():
    room = Bench("ana")
    room.join("ana", "kid", another=True)
    room.start().do("ana", Roll(0))
    assert room.refusal("ana", Roll(0)) == "stale"


def test_a_bot_acts_once_after_its_delay(settings):
    settings.BOARD_ARCADE = {"BOT_DELAY": 1}
    solo = Bench("ana", solo=True).start()
    solo.roll("ana")
    assert solo.tick(0.9, "ana") == []
    assert solo.tick(9, "ana") == ["roll"]
    assert solo.tick(9, "ana") == []
    assert solo.tick(9, "ana", hurry=True) == ["roll"]


def test_a_lone_move_plays_itself_but_a_choice_waits():
    solo = Bench("ana", game="ludo", solo=True).start()
    solo.play_until(lambda match: match.position.turn == 0 and len(match.position.moves) == 1)
    assert solo.tick(9, "ana") == ["move"]
    assert solo.play_until(must_choose).tick(900, "ana", hurry=True) == []


def test_a_reaction_shows_briefly_and_cannot_be_repeated_at_once():
    room = Bench("ana", "ben").start()
    room.do("ben", React("hello"), at=1)
    (shown,) = room.view(at=2)["reactions"]
    assert (shown["seat"], shown["text"]) == (1, "ben: Hello!")
    assert room.view(at=7)["reactions"] == []
    assert room.refusal("ben", React("nice"), at=2.9) == "too_fast"
    assert room.do("ana", React("nice")) == room.do("ben", React("nice"), at=3) == ["react"]


def test_a_bot_keeps_the_seat_of_whoever_leaves():
    room = Bench("ana", "ben").start()
    room.do("ana", Leave())
    assert room.refusal("ana", Roll(0)) == "not_seated"
    assert room.tick(5, "ben") == ["roll"]
