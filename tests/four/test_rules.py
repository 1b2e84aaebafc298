from collections import Counter
from pathlib import Path

import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Illegal
from board_arcade.four.rules import Grid
from tests.support.four_in_a_row import RULES, after, following
from tests.support.rule_cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("four-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]


def test_the_numbers_of_ways_to_play_up_to_seven_drops():
    ways, totals = Counter([RULES.start(0)]), []
    for _ in range(7):
        ways, before = Counter(), ways
        for state, count in before.items():
            for reached in following(state).values():
                # Orders of play that lead to the same discs are followed only once.
                ways[Grid(reached.turn, reached.discs)] += count
        totals.append(ways.total())
    assert totals == [7, 49, 343, 2_401, 16_807, 117_649, 823_536]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("drop 3", "Column 3 is full"), ("drop 8", "from 1 to 7"), ("move 3", '"drop"')],
)
def test_a_refusal_says_why(text, reason):
    with pytest.raises(Illegal) as refusal:
        RULES.read(after("333333"), text)
    assert reason in refusal.value.message


@pytest.mark.parametrize(
    ("columns", "counted"),
    [
        ("112", set()),
        ("11223", {"threats"}),
        ("11224", {"threats"}),
        ("112234", {"blocks"}),
        ("1122334", set()),
        ("14273", set()),
        ("1424374", set()),
        ("14247734", {"threats"}),
    ],
)
def test_what_a_disc_adds_to_the_statistics(columns, counted):
    before = after(columns[:-1])
    played = refereeing.act(RULES, before, RULES.read(before, f"drop {columns[-1]}"))
    assert +Counter(RULES.tally(played)) == Counter(counted)
