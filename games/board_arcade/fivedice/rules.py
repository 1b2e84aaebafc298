"""Each turn has up to three throws, and fills one box. The highest total of twelve turns wins."""

from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from board_arcade.engine.contract.rules import Played, Reroll, Result, Roll, TurnRules

from .boxes import BOXES, DICE, THROWS, Faces, scores_of

Sheet = tuple[int | None, ...]
"""One seat's score in each box, or None while the box is empty."""


class Keep(NamedTuple):
    faces: Faces


class Score(NamedTuple):
    box: int


Action = Keep | Score


class Round(NamedTuple):
    turn: int
    sheets: tuple[Sheet, ...]
    dice: Faces = ()
    """All five after a throw, and only those that are kept while the next is due."""
    throws: int = 0

    @property
    def empty(self) -> tuple[int, ...]:
        """The boxes that the seat on turn has yet to fill."""
        return empty_in(self.sheets[self.turn])

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(filter(None, sheet)) for sheet in self.sheets)

    @property
    def is_thrown(self) -> bool:
        return len(self.dice) == DICE


def empty_in(sheet: Sheet) -> tuple[int, ...]:
    return tuple(box for box, score in enumerate(sheet) if score is None)


@cache
def ways_to_keep(dice: Faces) -> tuple[Keep, ...]:
    kept = (faces for count in range(DICE) for faces in combinations(dice, count))
    return tuple(map(Keep, dict.fromkeys(kept)))


class FiveDiceRules(TurnRules[Round, Action]):
    dice = DICE
    holds_dice = True

    def start(self, turn: int) -> Round:
        return Round(turn, ((None,) * len(BOXES),) * self.seats)

    def actions(self, state: Round) -> list[Action | Roll]:
        if not state.throws:
            return [Roll(DICE)]
        if not state.is_thrown:
            return [Reroll(DICE - len(state.dice), state.dice)]
        keeps = ways_to_keep(state.dice) if state.throws < THROWS else ()
        return [*map(Score, state.empty), *keeps]

    def roll(self, state: Round, faces: tuple[int, ...]) -> tuple[Round, tuple[()]]:
        return state._replace(dice=tuple(sorted(state.dice + faces)), throws=state.throws + 1), ()

    def act(self, state: Round, action: Action) -> tuple[Round, tuple[()]]:
        if isinstance(action, Keep):
            return state._replace(dice=action.faces), ()
        sheet, sheets = list(state.sheets[state.turn]), list(state.sheets)
        sheet[action.box] = scores_of(state.dice)[action.box]
        sheets[state.turn] = tuple(sheet)
        return Round((state.turn + 1) % self.seats, tuple(sheets)), ()

    def result(self, state: Round) -> Result | None:
        # The seat on turn has had no more turns than any other.
        if None in state.sheets[state.turn]:
            return None
        totals = state.totals
        return Result(tuple(1 + sum(other > own for other in totals) for own in totals), totals)

    def write(self, action: Action) -> str:
        if isinstance(action, Keep):
            return " ".join(["keep", *map(str, action.faces)])
        return f"score {BOXES[action.box]}"

    def trace(self, state: Round) -> dict[str, Any]:
        return {
            **super().trace(state),
            "dice": list(state.dice),
            "throws": state.throws,
            "sheets": [
                {name: score for name, score in zip(BOXES, sheet, strict=True) if score is not None}
                for sheet in state.sheets
            ],
            "totals": list(state.totals),
        }

    def tally(self, played: Played) -> dict[str, int]:
        if not isinstance(played.action, Score):
            return {}
        return {"zeros": int(not scores_of(played.before.dice)[played.action.box])}
