from collections import Counter
from itertools import product

import pytest

from board_arcade.backgammon.moves import after_hop, next_hops
from board_arcade.backgammon.state import START, Blocked, Hop, Opened, pips, points_of
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import BadSetup, Illegal, Refused, Roll
from tests.support.backgammon import RULES, arranged, choices_in, held, random_game, thrown
from tests.support.looping import some

OPENING = points_of(START)


@pytest.mark.parametrize(
    ("faces", "plays"),
    {(3, 1): 16, (2, 1): 15, (6, 5): 7, (1, 1): 42, (2, 2): 75, (5, 5): 4, (6, 6): 11}.items(),
)
def test_the_number_of_opening_plays(faces, plays):
    assert len(RULES.actions(thrown(OPENING, OPENING, *faces))) == plays


def test_each_side_starts_167_pips_from_the_end():
    assert list(map(pips, RULES.start(0).counts)) == [167, 167]


def test_each_seat_throws_one_die_until_the_opening_is_decided():
    start = RULES.start(0)
    assert RULES.actions(start) == (Roll(2, seats=(0, 1)),)
    assert RULES.roll(start, (5, 5)) == (start, (Opened(None),))
    state, events = RULES.roll(start, (2, 5))
    assert (state.turn, state.dice, events) == (1, (2, 5), (Opened(1),))
    assert RULES.actions(RULES.act(state, RULES.moves(state)[0])[0]) == (Roll(2),)


def test_events_tell_of_each_step_and_of_dice_left_unplayed():
    state = thrown([20], [8, *held(11)], 3, 3)
    assert RULES.act(state, ((20, 17), (17, 14)))[1] == (
        Hop(20, 17, 3, hits=True),
        Hop(17, 14, 3, hits=False),
        Blocked((3, 3)),
    )
    assert RULES.roll(arranged([25], held(19, 20)), (5, 6))[1] == (Blocked((5, 6)),)
    assert RULES.act(thrown([1], [1], 6, 6), ((1, 0),))[1] == (Hop(1, 0, 6, hits=False),)


def turns_step_by_step(state, steps=()):
    if not (hops := next_hops(state)):
        yield steps, state.counts
    for hop in hops:
        yield from turns_step_by_step(after_hop(state, hop), (*steps, (hop.origin, hop.target)))


@pytest.mark.parametrize("seed", range(3))
def test_single_steps_lead_to_exactly_the_listed_positions(seed):
    for state in some(choices_in(seed)):
        listed = [RULES.act(state, move)[0].counts for move in RULES.moves(state)]
        turns = {counts: steps for steps, counts in turns_step_by_step(state)}
        assert sorted(listed) == sorted(turns)
        for counts, steps in turns.items():
            assert RULES.act(state, RULES.read(state, RULES.write(steps)))[0].counts == counts


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [([6, 4, 1], held(2, 3)), ([7, 2], [20, *held(1)]), ([25, 9], held(19, 3)), ([5], [21])],
)
def test_only_whole_legal_turns_are_read(mine, theirs):
    for faces in [(6, 1), (2, 5), (4, 3), (2, 1)]:
        state = thrown(mine, theirs, *faces)
        steps = {(point, max(point - die, 0)) for point in range(1, 26) for die in faces}
        read = set()
        for move in [*product(steps), *product(steps, steps)]:
            try:
                read.add(RULES.read(state, RULES.write(move)))
            except Illegal:
                continue
        assert read == {move for move, _ in turns_step_by_step(state)}


@pytest.mark.parametrize(
    ("mine", "theirs", "faces", "text", "reason"),
    [
        ([20], [1], (2, 1), "move 20/18 18/17 17/16", "at most 2 steps"),
        ([20], [1], (2, 1), "move 20/18", "A 1 can still be played"),
        ([20], [1], (2, 2), "move 20/18 18/16 16/14", "A 2 can still be played"),
        ([20], [1], (2, 1), "move 20/17", "there is no 3 to play"),
        ([20], [1], (2, 1), "move 20/18 18/16", "there is no 2 to play"),
        ([20], [1], (2, 1), "move 20/22", "from higher points to lower ones"),
        ([20], [1], (2, 1), "move 18/17 20/18", "no checker on 18"),
        ([25, 9], [1], (2, 1), "move 9/7 bar/24", "on the bar must enter first"),
        ([20], held(18), (2, 1), "move 20/18 18/17", "the rival holds point 18"),
        ([9, 2], [1], (2, 1), "move 2/off 9/8", "every checker in the home board"),
        ([6, 2], [1], (5, 1), "move 2/off 6/5", "only from the highest point"),
        ([20], held(13), (1, 6), "move 20/19", "it must be the 6"),
        ([20, 9], held(14, 2, 3), (6, 1), "move 9/8", "Both dice can be played"),
        ([6], [1], (6, 1), "move 6/off", "Both dice can be played"),
    ],
)
def test_an_illegal_move_is_told_why(mine, theirs, faces, text, reason):
    with pytest.raises(Illegal) as refusal:
        RULES.read(thrown(mine, theirs, *faces), text)
    assert reason in refusal.value.message


@pytest.mark.parametrize(
    "text",
    ["", "*", "move", "move 8", "move 8/", "move 8/5/4", "move 8-5", "move 26/23", "drop 8/5 6/5"],
)
def test_other_notation_is_shown_an_example(text):
    with pytest.raises(Illegal) as refusal:
        RULES.read(thrown(OPENING, OPENING, 3, 1), text)
    assert "move 24/21 21/20" in refusal.value.message


def test_a_move_before_the_throw_asks_for_one():
    with pytest.raises(Refused, match="roll_expected"):
        RULES.read(RULES.start(0), "move 8/5 6/5")


SHUT_OUT = [25] * 3 + [1, 2, 3, 4, 5, 6] * 2


@pytest.mark.parametrize(
    ("pieces", "reason"),
    [
        ([OPENING], "15 points for each"),
        ([OPENING, OPENING[1:]], "15 points for each"),
        ([OPENING, [26, *OPENING[1:]]], "Seat 1 starts on 26"),
        ([[-1, *OPENING[1:]], OPENING], "Seat 0 starts on -1"),
        ([OPENING, [0] * 15], "already won by seat 1"),
        ([OPENING, [19, *OPENING[1:]]], "seat 0's 6 is seat 1's 19"),
        ([SHUT_OUT, SHUT_OUT], "Neither seat could ever move"),
    ],
)
def test_an_impossible_start_is_refused(pieces, reason):
    with pytest.raises(BadSetup, match=reason):
        RULES.arrange(0, pieces)


def test_every_throw_is_tallied_once_for_the_seat_that_plays_it():
    tallied, expected = Counter(), Counter()
    for played in random_game(1):
        tallied.update({(played.seat, key): n for key, n in RULES.tally(played).items()})
        rival = 1 - played.seat
        if not played.faces:
            on_bar = [state.counts[rival][25] for state in (played.before, played.after)]
            expected[played.seat, "hits"] += on_bar[1] - on_bar[0]
        elif not played.after.opening:
            seat = played.after.turn if played.before.opening else played.seat
            is_double = played.faces[0] == played.faces[1]
            expected[seat, "pips"] += sum(played.faces) * (2 if is_double else 1)
            expected[seat, "doubles"] += is_double
    assert tallied == expected
    assert len(+expected) == 6


def test_an_opening_throw_adds_nothing_for_the_seat_that_threw_it():
    for faces in [(4, 4), (1, 6)]:
        assert not any(RULES.tally(refereeing.throw(RULES, RULES.start(0), faces)).values())
