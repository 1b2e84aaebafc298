"""The review's chances are exact, on any board and under any house rule."""

import numpy as np
import pytest

from board_arcade.engine.contract.rules import FACES
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.judge import SnakesJudge
from board_arcade.snakes.layouts import GOAL
from board_arcade.snakes.rules import Race
from tests.support.reviewed_records import reviewed

from .test_long_boards import ENDLESS, ENDLESS_WITH_BOUNCE, RARELY_ENDLESS, rows_of_snakes

LONGEST = rows_of_snakes(10, 25, 40, 55, 70, 85)
# A counter goes round 0, 20, 40 and 60 in step, so it can finish only in every other turn.
IN_STEP = " ".join(
    [
        *(f"{square}-20" for square in range(1, 7)),
        *(f"{square}-40" for square in range(21, 27)),
        *(f"{square}-20" for square in range(41, 46)),
        "46-60",
        *(f"{square}-40" for square in range(61, 66)),
        "66-80",
        *(f"{square}-20" for square in range(81, 86)),
        "86-100",
    ]
)
# No counter gets past 6 except by a ladder to 60, but a record may start one behind the snakes.
TRAP = "1-60 2-60 3-60 4-60 5-60 6-60 12-70 " + rows_of_snakes(30, length=6, tail=20)


def first_of_two(rules):
    """The chance of the seat on turn for each pair of squares, by doubling the turns summed."""
    passes, again = np.zeros((2, GOAL + 1, GOAL + 1))
    for square in range(GOAL):
        for face in FACES:
            after, _ = rules.play_roll(Race(((square,), (0,)), 0), face)
            kind = again if after.turn == 0 and not after.winners else passes
            kind[square, after.pieces[0][0]] += 1 / len(FACES)
    turn = np.linalg.solve(np.eye(GOAL + 1) - again, passes)
    turn[GOAL, GOAL] = 1
    chances = np.outer(turn[:GOAL, GOAL], np.ones(GOAL))
    for _ in range(40):
        chances += turn[:GOAL, :GOAL] @ chances @ turn[:GOAL, :GOAL].T
        turn = turn @ turn
        turn /= turn.sum(axis=1, keepdims=True)
    return chances


@pytest.mark.parametrize(
    ("players", "expected"),
    [(4, [0.260123, 0.253228, 0.246555, 0.240095]), (2, [0.508559, 0.491441])],
)
def test_the_standard_board_starts_at_the_known_figures(players, expected):
    review = reviewed("snakes", players=players)
    assert [round(chance, 6) for chance in review.chances[0]] == expected
    assert review.is_exact


@pytest.mark.parametrize(
    "options",
    [
        {"six_again": True},
        {"six_again": True, "bounce": True},
        {"jumps": LONGEST},
        {"jumps": ENDLESS, "six_again": True},
        {"jumps": RARELY_ENDLESS},
        {"jumps": ENDLESS_WITH_BOUNCE, "bounce": True},
        {"jumps": IN_STEP},
        {"jumps": TRAP},
    ],
    ids=["six", "bounce", "longest", "endless", "rarely", "bouncing", "in step", "trap"],
)
def test_another_method_gives_the_same_chances(options):
    rules = Snakes().set_up(options, 2).rules
    judge, expected = SnakesJudge(rules), first_of_two(rules)
    for own, other in [(0, 0), (1, 99), (99, 7), (10, 9), (20, 40), (50, 20), (94, 96)]:
        chance = judge.chances(Race(((other,), (own,)), 1))[1]
        assert chance == pytest.approx(expected[own, other], abs=1e-8)
    assert sum(judge.chances(Race(((0,), (7,), (50,), (1,)), 2))) == pytest.approx(1, abs=1e-8)


def test_luck_is_the_last_chance_less_the_first():
    review = reviewed("snakes", ["roll 3", "roll 6", "roll 1", "roll 2"], 3, turn=1, six_again=True)
    first, *_, last = review.chances
    assert first[1] > first[2] > first[0]
    assert review.luck == pytest.approx(np.subtract(last, first))
    assert (review.lost, review.mistakes) == ([0, 0, 0], [])


def test_playing_on_leaves_first_place_with_the_winner():
    pieces = [[99], [99], [99]]
    review = reviewed("snakes", ["roll 2", "roll 1", "roll 1"], 3, pieces=pieces, play_on=True)
    assert review.chances[0] == pytest.approx([36 / 91, 30 / 91, 25 / 91])
    assert review.chances[2:] == [[0, 1, 0]] * 2
    assert review.luck == pytest.approx([-36 / 91, 61 / 91, -25 / 91])
