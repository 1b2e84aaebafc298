from pathlib import Path

import pytest

from board_arcade.engine.race.rules import Ruling
from board_arcade.ludo.rules import BLOCKED, NEEDS_ENTRY, OVERSHOOT, LudoRules
from board_arcade.ludo.track import LUDO
from tests.support.playouts import mean_rolls
from tests.support.rule_cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("ludo-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]


def test_starts_and_stars_are_safe():
    assert [LUDO[4].route(arm)[0] for arm in range(4)] == [0, 13, 26, 39]
    assert LUDO[4].safe_squares == {0, 8, 13, 21, 26, 34, 39, 47}


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([-1, -1, -1, 56], Ruling(NEEDS_ENTRY, 0, 6)),
        ([-1, -1, -1, 55], Ruling(OVERSHOOT, 0)),
        ([-1, -1, 27, 55], Ruling(BLOCKED, 0)),
    ],
)
def test_a_roll_with_no_move_says_why(steps, reason):
    rules = LudoRules(2)
    assert rules.play_roll(rules.start(pieces=[steps, [-1, -1, 3, 3]]), 2)[1] == (reason,)


def test_random_play_takes_about_389_rolls():
    mean, error = mean_rolls(LudoRules(4), matches=500)
    assert mean == pytest.approx(389, abs=3 * error)
