"""Advice for Five Dice."""

from board_arcade.fivedice.boxes import BOXES, THROWS, scores_of
from board_arcade.fivedice.game import FiveDice
from board_arcade.fivedice.rules import Keep, Score

from .measuring import Advice

ONES, CHOICE = BOXES.index("ones"), BOXES.index("choice")
STRAIGHTS = BOXES.index("low-straight"), BOXES.index("high-straight")


def take_a_straight(rules, state, move):
    return isinstance(move, Score) and move.box in STRAIGHTS and scores_of(state.dice)[move.box]


def keep_an_open_run(rules, state, move):
    is_made = any(scores_of(state.dice)[box] for box in STRAIGHTS)
    return {*STRAIGHTS} <= {*state.empty} and not is_made and move == Keep((2, 3, 4, 5))


def put_a_bad_roll_in_ones(rules, state, move):
    scores = scores_of(state.dice)
    is_bad = all(scores[box] < (20 if box == CHOICE else 10) for box in state.empty)
    return state.throws == THROWS and is_bad and move == Score(ONES)


def keep_three_high_dice(rules, state, move):
    face = sorted(state.dice)[2]
    has_three = state.dice.count(face) == 3 and face >= 4 and face - 1 in state.empty
    return has_three and move == Keep((face,) * 3)


FIVE_DICE = Advice(
    FiveDice().set_up({}, 2),
    article=[take_a_straight, keep_an_open_run, keep_three_high_dice],
    guide=[put_a_bad_roll_in_ones],
    dropped=[],
    positions=200,
)
