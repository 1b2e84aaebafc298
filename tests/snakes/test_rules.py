from fractions import Fraction

import pytest

from board_arcade.engine.contract.rules import FACES, BadSetup
from board_arcade.engine.race.rules import WALK, Ruling, Travel
from board_arcade.snakes.layouts import GOAL, STANDARD, Layout, mean_turns
from board_arcade.snakes.rules import CLIMB, OVERSHOOT, SLIDE, SnakesRules

MILTON_BRADLEY = Layout(
    ladders={1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100},
    snakes={16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78},
)


def roll_from(square, face, layout=STANDARD):
    rules = SnakesRules(1, layout)
    return rules.play_roll(rules.start(pieces=[[square]]), face)


def mean_in_fractions(layout):
    """Solves 6 * turns(square) = 6 + the sum of turns(next square), in exact fractions."""
    rows = []
    for square in range(GOAL):
        row = [Fraction(0)] * GOAL + [Fraction(len(FACES))]
        row[square] += len(FACES)
        for face in FACES:
            state, _ = roll_from(square, face, layout)
            if not state.winners:
                row[state.pieces[0][0]] -= 1
        rows.append(row)
    # Eliminating from the top square down leaves square 0 alone in its row.
    for square in reversed(range(1, GOAL)):
        pivot = rows[square]
        for row in rows[:square]:
            if factor := row[square] / pivot[square]:
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
    return rows[0][GOAL] / rows[0][0]


# The second figure is from Althoen, King and Schilling, Mathematical Gazette 77 (1993).
@pytest.mark.parametrize(
    ("layout", "turns"), [(STANDARD, "40.1887587488"), (MILTON_BRADLEY, "39.2251223082")]
)
def test_mean_length_for_one_player(layout, turns):
    assert round(mean_in_fractions(layout), 10) == Fraction(turns)
    assert f"{mean_turns(layout):.10f}" == turns


def test_ladders_go_up_snakes_go_down_and_none_leads_to_another():
    assert all(foot < top for foot, top in STANDARD.ladders.items())
    assert all(head > tail for head, tail in STANDARD.snakes.items())
    jumps = {**STANDARD.ladders, **STANDARD.snakes}
    assert len({*jumps, *jumps.values()}) == 2 * 17


@pytest.mark.parametrize(
    ("square", "face", "events"),
    [
        (0, 3, (Travel(WALK, 0, 0, 0, 3), Travel(CLIMB, 0, 0, 3, 22))),
        (14, 3, (Travel(WALK, 0, 0, 14, 17), Travel(SLIDE, 0, 0, 17, 4))),
        (20, 2, (Travel(WALK, 0, 0, 20, 22),)),
        (0, 4, (Travel(WALK, 0, 0, 0, 4),)),
        (98, 3, (Ruling(OVERSHOOT, 0, 98),)),
    ],
    ids=["ladder", "snake", "top of a ladder", "tail of a snake", "overshoot"],
)
def test_events(square, face, events):
    assert roll_from(square, face)[1] == events


@pytest.mark.parametrize("square", [-1, 100, 101])
def test_a_start_must_be_short_of_the_goal(square):
    with pytest.raises(BadSetup):
        SnakesRules(2).start(pieces=[[0], [square]])
