import json

import pytest

from board_arcade.engine.records.replaying import trace
from board_arcade.fivedice.boxes import BOXES, scores_of


def traced(*actions, players=2):
    return trace(json.dumps({"game": "fivedice", "players": players, "actions": actions}))


def filling(*throws):
    """Each seat in turn throws its own dice, and fills the boxes in order."""
    return [x for box in BOXES for dice in throws for x in (f"roll {dice}", f"score {box}")]


@pytest.mark.parametrize(
    ("dice", "scoring"),
    [
        ((2, 2, 2, 5, 5), {"twos": 6, "fives": 10, "full-house": 16, "choice": 16}),
        ((1, 4, 4, 4, 4), {"ones": 1, "fours": 16, "four-alike": 16, "choice": 17}),
        ((3, 3, 3, 3, 6), {"threes": 12, "sixes": 6, "four-alike": 12, "choice": 18}),
        ((6, 6, 6, 6, 6), {"sixes": 30, "four-alike": 24, "choice": 30, "five-alike": 50}),
        ((1, 1, 3, 3, 6), {"ones": 2, "threes": 6, "sixes": 6, "choice": 14}),
    ],
)
def test_what_dice_score(dice, scoring):
    assert {box: x for box, x in zip(BOXES, scores_of(dice), strict=True) if x} == scoring


@pytest.mark.parametrize(
    ("dice", "scores"),
    [((1, 2, 3, 4, 5), (30, 0)), ((2, 3, 4, 5, 6), (0, 30)), ((1, 2, 3, 4, 6), (0, 0))],
)
def test_a_straight_needs_all_five(dice, scores):
    assert scores_of(dice)[8:10] == scores


def test_a_turn_has_three_throws_and_a_kept_die_may_be_thrown_later():
    answer = traced("roll 5 4 1 1 2", "keep 4 5", "roll 6 6 6", "keep 6 6 6", "roll 2 2")
    first, kept, second, _, third = answer["steps"]
    assert {"keep", "keep 1 1 2 4", "score ones"} <= {*first["legal"]}
    assert "keep 1 1 2 4 5" not in first["legal"]
    assert (kept["phase"], kept["legal"], kept["turn"]) == ("roll", [], 0)
    assert (second["dice"], third["dice"]) == ([4, 5, 6, 6, 6], [2, 2, 6, 6, 6])
    assert third["legal"] == [f"score {box}" for box in BOXES]


@pytest.mark.parametrize(
    "actions",
    [
        ["score choice"],
        ["roll 1 2 3"],
        ["roll 1 2 3 4 6", "keep 5"],
        ["roll 1 2 3 4 6", "keep 2 1"],
        ["roll 1 2 3 4 6", "roll 1 2 3 4 6"],
        ["roll 1 2 3 4 6", "keep 1", "roll 1 2 3"],
        ["roll 1 2 3 4 6", "keep 1", "score ones"],
        ["roll 1 2 3 4 6", "score ones", "roll 1 2 3 4 6", "score ones"],
    ],
)
def test_the_last_action_is_refused(actions):
    assert traced(*actions, players=1)["error"]["at"] == len(actions) - 1


def test_totals_give_the_places_and_equal_ones_share():
    last = traced(*filling("6 6 6 6 6", "1 2 3 4 5", "6 6 6 6 6"), players=3)["steps"][-1]
    assert (last["scores"], last["places"], last["winners"]) == ([134, 60, 134], [1, 3, 1], [0, 2])


def test_one_seat_plays_for_a_score_and_beats_nobody():
    last = traced(*filling("1 2 3 4 5"), players=1)["steps"][-1]
    assert (last["phase"], last["scores"], last["winners"]) == ("over", [60], [])
