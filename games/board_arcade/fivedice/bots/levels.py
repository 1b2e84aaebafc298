"""The three strengths. Each plays for its own score, whatever the others have."""

from ..boxes import DICE, THROWS, scores_of
from ..rules import Action, Keep, Round, Score
from .table import best_plan
from .turns import plan_for

# The easy bot stops throwing once it can score this much.
ENOUGH = 24


def easy(state: Round) -> Action:
    """Collects its commonest face, and fills the box that scores most."""
    dice, scores = state.dice, scores_of(state.dice)
    box = max(state.empty, key=scores.__getitem__)
    face = max(dice, key=lambda each: (dice.count(each), each))
    if state.throws == THROWS or scores[box] >= ENOUGH or dice.count(face) == DICE:
        return Score(box)
    return Keep((face,) * dice.count(face))


def normal(state: Round) -> Action:
    """Looks one throw ahead for the most points now, and saves no box for later."""
    plan = plan_for(tuple((box, 0.0) for box in state.empty))
    return plan.best(state.dice, min(1, THROWS - state.throws))


def hard(state: Round) -> Action:
    """Plays for the best mean of the whole game."""
    return best_plan(state.empty).best(state.dice, THROWS - state.throws)


LEVELS = {"easy": easy, "normal": normal, "hard": hard}
