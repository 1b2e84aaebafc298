"""The score sheet. Every seat's scores are tokens in its boxes, beside what the dice would add."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, gettext as _, gettext_lazy

from board_arcade.engine.contract.presenter import (
    Area,
    Motion,
    Piece,
    Point,
    Presenter,
    Step,
    Text,
)
from board_arcade.engine.contract.rules import Played

from . import wording
from .boxes import BOXES, scores_of
from .rules import Action, Keep, Round, Score, Sheet

# In the units of the view box. The boxes are two columns of six.
MARGIN = 8
BOX_WIDTH, BOX_HEIGHT = 292, 96
ROWS = 6
TOKEN_RADIUS = 22
# The part of a box's width that the tokens share, and the plate that has the rest.
TOKENS_WIDTH = 216
PLATE = (60, 72)
# A score of this much is celebrated.
BIG = 30


class FiveDicePresenter(Presenter[Round, Action]):
    template = "board_arcade/fivedice/board.html"
    width, height = 2 * (BOX_WIDTH + MARGIN), ROWS * BOX_HEIGHT + 2 * MARGIN
    piece_radius = TOKEN_RADIUS
    statistics = {"zeros": gettext_lazy("Zeros")}

    def art(self) -> dict[str, Any]:
        seats = range(self.rules.seats)
        return {
            "boxes": [
                {"name": name, "area": _area(box), "slots": [self._slot(box, n) for n in seats]}
                for box, name in enumerate(wording.NAMES)
            ]
        }

    def pieces(self, state: Round) -> Iterator[Piece]:
        scale = round(self._pitch() / (2 * TOKEN_RADIUS + 4), 2)
        for seat, sheet in enumerate(state.sheets):
            for box, score in enumerate(sheet):
                if score is not None:
                    yield Piece(seat, box, *self._slot(box, seat), scale, str(score))

    def lettering(self, state: Round) -> Iterator[Text]:
        """What each empty box would score, or a blank plate until there are five dice."""
        for box in state.empty:
            x, y, width, height = _area(box)
            score = scores_of(state.dice)[box] if state.is_thrown else None
            kind = "empty" if score is None else "points" if score else "zero"
            middle = x + width - PLATE[0] / 2 - 10, y + height / 2
            yield Text("" if score is None else str(score), *middle, 34, kind=kind, plate=PLATE)

    def steps(self, state: Round) -> Iterator[Step]:
        for move in self.rules.moves(state):
            if isinstance(move, Score):
                yield Step(self.label(state, move), move, target=_area(move.box), board_only=True)
            else:
                yield Step(self.label(state, move), move)

    def motions(self, played: Played) -> list[Motion]:
        if not isinstance(played.action, Score):
            return []
        box = played.action.box
        is_big = played.after.sheets[played.seat][box] >= BIG
        return [Motion("appear", played.seat, box, [self._slot(box, played.seat)], is_big)]

    def beats(self, played: Played) -> float:
        return 0.6 if isinstance(played.action, Keep) else 1.3

    def illustrations(self) -> dict[str, Round]:
        filled = {1: 6, 4: 15, 8: 30}, {0: 2, 7: 24, 11: 0}
        sheets = [tuple(map(filled[n % 2].get, range(len(BOXES)))) for n in range(self.rules.seats)]
        return {"full_house": Round(0, tuple(sheets), (3, 3, 3, 6, 6), 2)}

    def label(self, state: Round, action: Action) -> str:
        return wording.label(state, action)

    def narrate(self, played: Played, names: Sequence[str]) -> str:
        return wording.narrate(played, names[played.seat])

    def positions(self, state: Round) -> list[str]:
        language = get_language()
        return [_position(sheet, language) for sheet in state.sheets]

    def scores(self, state: Round) -> list[str]:
        return list(map(str, state.totals))

    def prompt(self, state: Round) -> str:
        return wording.prompt(state) if state.throws else str(super().prompt(state))

    def how_to(self) -> str:
        return _("Roll up to three times, and tap dice to keep them. Then tap a box to score it.")

    def outcome(self, state: Round) -> str:
        if self.rules.seats == 1:
            return _("Best play averages 167.")
        return _("The highest total was %(total)d.") % {"total": max(state.totals)}

    def _pitch(self) -> float:
        return min(2 * TOKEN_RADIUS + 4, TOKENS_WIDTH / self.rules.seats)

    def _slot(self, box: int, seat: int) -> Point:
        x, y, *_size = _area(box)
        return round(x + 7 + (seat + 0.5) * self._pitch()), y + 65


def _area(box: int) -> Area:
    column, row = divmod(box, ROWS)
    return Area(MARGIN + column * BOX_WIDTH, MARGIN + row * BOX_HEIGHT, BOX_WIDTH, BOX_HEIGHT)


@lru_cache(maxsize=1024)
def _position(sheet: Sheet, language: str) -> str:
    """A sheet changes once a turn, and is worded again after every throw."""
    return wording.position(sheet)
