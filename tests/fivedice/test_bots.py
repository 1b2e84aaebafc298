import json
from random import Random
from statistics import mean

import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.engine.records.reviewing import review_record
from board_arcade.engine.review import review_of
from board_arcade.fivedice.bots import table
from board_arcade.fivedice.bots.turns import plan_for
from board_arcade.fivedice.boxes import BOXES
from board_arcade.fivedice.game import FiveDice
from board_arcade.fivedice.rules import Round
from training import five_dice

GAME = FiveDice()


def plays_of(levels, seed):
    setup, chance = GAME.set_up({}, len(levels)), Random(seed)
    state, plays = setup.turns.start(0), []
    while actions := refereeing.offered(setup.turns, state):
        action = GAME.choose(setup, state, levels[state.turn]) if actions[1:] else actions[0]
        plays.append(refereeing.play_by_chance(setup.turns, state, action, chance))
        state = plays[-1].after
    return plays


def test_the_command_writes_the_table_that_is_shipped(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["five_dice", "--out", str(tmp_path / "table.bin")])
    five_dice.main()
    written = table.LAYOUT.unpack((tmp_path / "table.bin").read_bytes())
    assert written == pytest.approx(table.stored(), abs=1e-9)
    assert "averages 166.955 points" in capsys.readouterr().out


def test_a_turn_that_tries_for_five_alike_makes_it_as_often_as_is_known():
    only = ((BOXES.index("five-alike"), 0.0),)
    assert round(100 * plan_for(only).mean / 50, 4) == 4.6029


def test_each_level_scores_more_than_the_one_below_and_hard_has_the_tables_mean():
    easy, normal, hard = (
        mean(plays_of([level], seed)[-1].after.totals[0] for seed in range(120))
        for level in ("easy", "normal", "hard")
    )
    assert easy + 10 < normal < hard - 5
    assert hard == pytest.approx(166.955, abs=8)


@pytest.mark.parametrize("seed", range(3))
def test_luck_and_choices_add_up_to_each_final_score(seed):
    setup, plays = GAME.set_up({}, 3), plays_of(["easy", "normal", "hard"], seed)
    review = review_of(setup, plays[0].before, plays)
    explained = [table.stored()[-1] + x - y for x, y in zip(review.luck, review.lost, strict=True)]
    assert explained == pytest.approx(plays[-1].after.totals)
    assert review.lost[0] > 0 == review.lost[2]
    assert all(sum(each) == pytest.approx(1) for each in review.chances[:-1])
    assert review.chances[0] == pytest.approx([1 / 3] * 3)


def test_a_mistake_costs_the_points_that_it_throws_away():
    record = {"game": "fivedice", "players": 1, "actions": ["roll 6 6 6 6 6", "score ones"]}
    answer = review_record(json.dumps(record)).as_json()
    (mistake,) = answer["mistakes"]
    after = [table.mean_from([x for x in range(12) if x != box]) for box in (11, 0)]
    assert (mistake["better"], answer["exact"]) == ("score five-alike", True)
    assert mistake["cost"] == pytest.approx(50 + after[0] - after[1])
    assert answer["expected"][-1] == pytest.approx([after[1]])


@pytest.mark.parametrize(
    ("dice", "throws", "action", "reason"),
    [
        ((2, 3, 4, 5, 5), 1, "keep 2 3 4 5", "straight."),
        ((4, 4, 4, 4, 4), 1, "score five-alike", "No empty box pays more for these dice."),
        ((1, 1, 1, 5, 6), 3, "score ones", "Another box pays more now, but is worth more later."),
    ],
)
def test_a_hint_is_the_best_move_with_a_true_reason(dice, throws, action, reason):
    setup = GAME.set_up({}, 1)
    chosen, words = GAME.hint(setup, Round(0, ((None,) * 12,), dice, throws))
    assert setup.turns.write(chosen) == action
    assert reason in words


def test_a_hint_to_score_nothing_says_why_that_box():
    setup, sheet = GAME.set_up({}, 1), (*[0] * 9, None, 0, None)
    chosen, words = GAME.hint(setup, Round(0, (sheet,), (1, 2, 2, 4, 6), 3))
    assert setup.turns.write(chosen) == "score five-alike"
    assert "cheapest to give up" in words
