from collections import Counter
from pathlib import Path
from random import Random

import pyspiel
import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Illegal
from board_arcade.four.bots.baselines import beginner, random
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


def test_whole_games_agree_with_open_spiel():
    game, chance, endings = pyspiel.load_game("connect_four"), Random(1), set()
    places = {(1, -1): (1, 2), (-1, 1): (2, 1), (0, 0): (1, 1)}
    # Random play hardly ever fills the board.
    for player in [random] * 200 + [beginner] * 100:
        ours, theirs = RULES.start(0), game.new_initial_state()
        while not theirs.is_terminal():
            assert RULES.result(ours) is None
            assert ours.turn == theirs.current_player()
            assert [drop.column for drop in RULES.actions(ours)] == theirs.legal_actions()
            drop = player(ours, chance)
            ours, _ = RULES.act(ours, drop)
            theirs.apply_action(drop.column)
        assert RULES.result(ours).places == places[tuple(theirs.returns())]
        endings.add(RULES.result(ours).places)
    assert endings == set(places.values())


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
