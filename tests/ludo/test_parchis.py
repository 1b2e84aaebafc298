from pathlib import Path

import pytest

from board_arcade.ludo.parchis import ParchisRules
from board_arcade.ludo.track import PARCHIS, printed_number
from tests.support.playouts import mean_rolls
from tests.support.rule_cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("parchis-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]


def test_printed_numbers_of_exits_lane_turnings_and_safe_squares():
    routes = [PARCHIS[4].route(arm) for arm in range(4)]
    assert [printed_number(PARCHIS[4], route[0]) for route in routes] == [5, 22, 39, 56]
    assert [printed_number(PARCHIS[4], route[63]) for route in routes] == [68, 17, 34, 51]
    safe = sorted(printed_number(PARCHIS[4], square) for square in PARCHIS[4].safe_squares)
    assert safe == [5, 12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68]


def test_random_play_takes_about_343_rolls():
    mean, error = mean_rolls(ParchisRules(4), matches=500)
    assert mean == pytest.approx(343, abs=3 * error)
