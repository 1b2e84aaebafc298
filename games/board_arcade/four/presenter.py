"""The discs on the board, and every sentence about them. People count columns and rows from 1."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _, gettext_lazy, ngettext

from board_arcade.engine.contract.presenter import Area, Mark, Motion, Piece, Point, Presenter, Step
from board_arcade.engine.contract.rules import Played

from .cells import COLUMNS, IN_COLUMN, ROWS, column_and_row, direction, each
from .rules import Drop, Grid

# In the units of the view box.
PITCH = 80
MARGIN = 8
# A disc starts its fall in the space above the frame.
HEADROOM = 56
FOOT = 44

WIDTH = COLUMNS * PITCH + 2 * MARGIN
HEIGHT = HEADROOM + MARGIN + ROWS * PITCH + FOOT
DISC_RADIUS = 35

HOLES = f"m0 {PITCH}a35 35 0 0 0 70 0a35 35 0 0 0-70 0" * ROWS
"""The path of one column's holes, from a cell above the first."""


SYMBOLS = ("★", "")
"""What each seat's discs bear beside their colour. The stylesheet draws the second's dot."""

# The columns that were played, in order.
ILLUSTRATIONS = {
    "diagonal": "54242335227251415",
    "draw": "755562156151534112743663434661447777322223",
    "open_ends": "44335",
    "gift": "433211442",
}


class FourPresenter(Presenter[Grid, Drop]):
    template = "board_arcade/four/back.html"
    overlay = "board_arcade/four/face.html"
    width, height = WIDTH, HEIGHT
    piece_radius = DISC_RADIUS
    statistics = {
        "threats": gettext_lazy("Threats"),
        "blocks": gettext_lazy("Blocks"),
    }

    def art(self) -> dict[str, Any]:
        return {"columns": list(map(_middle_of, range(COLUMNS))), "holes": HOLES}

    def pieces(self, state: Grid) -> Iterator[Piece]:
        for seat, discs in enumerate(state.discs):
            for cell in each(discs):
                yield Piece(seat, _key(cell), *_centre_of(cell), label=SYMBOLS[seat])

    def marks(self, state: Grid) -> list[Mark]:
        return [Mark("line", 1 - state.turn, list(map(_key, each(run)))) for run in _runs(state)]

    def steps(self, state: Grid) -> Iterator[Step]:
        for drop in self.rules.moves(state):
            cell = state.landing(drop)
            yield Step(
                self.label(state, drop),
                drop,
                to=_centre_of(cell),
                target=Area(MARGIN + drop.column * PITCH, 0, PITCH, HEIGHT),
                brief=str(drop.column + 1),
            )

    def motions(self, played: Played) -> list[Motion]:
        cell = played.after.last
        path = [(_middle_of(played.action.column), DISC_RADIUS), _centre_of(cell)]
        return [Motion("drop", played.seat, _key(cell), path, arrives=bool(played.after.won))]

    def illustrations(self) -> dict[str, Grid]:
        return {name: _after(columns) for name, columns in ILLUSTRATIONS.items()}

    def label(self, state: Grid, action: Drop) -> str:
        return _("Column %(column)d, row %(row)d") % _place(state.landing(action))

    def narrate(self, played: Played, names: Sequence[str]) -> str:
        facts = {"name": names[played.seat], **_place(played.after.last)}
        return _("%(name)s dropped a disc in column %(column)d, row %(row)d.") % facts

    def positions(self, state: Grid) -> list[str]:
        return [_in_words(discs) for discs in state.discs]

    def scores(self, state: Grid) -> list[str]:
        in_hand = (COLUMNS * ROWS // 2 - discs.bit_count() for discs in state.discs)
        return [ngettext("%(count)d left", "%(count)d left", n) % {"count": n} for n in in_hand]

    def prompt(self, state: Grid) -> str:
        return _("Your turn. Choose a column.")

    def how_to(self) -> str:
        return _("Tap a column to drop a disc. Line up four across, upwards or diagonally to win.")

    def outcome(self, state: Grid) -> str:
        if not state.won:
            return _("The board is full, and nobody has four in a row.")
        return " ".join(map(_describe, _runs(state)))


def _middle_of(column: int) -> int:
    return MARGIN + column * PITCH + PITCH // 2


def _centre_of(cell: int) -> Point:
    column, row = column_and_row(cell)
    return _middle_of(column), HEIGHT - FOOT - row * PITCH - PITCH // 2


def _key(cell: int) -> str:
    return "{column}.{row}".format_map(_place(cell))


def _place(cell: int) -> dict[str, int]:
    column, row = column_and_row(cell)
    return {"column": column + 1, "row": row + 1}


def _after(columns: str) -> Grid:
    state = Grid(0)
    for column in columns:
        state = state.with_disc(state.landing(Drop(int(column) - 1)))
    return state


def _runs(state: Grid) -> list[int]:
    """The winning lines, with those that overlap joined into one of five discs or more."""
    runs: list[int] = []
    for line in state.won:
        if runs and (runs[-1] & line).bit_count() > 1:
            runs[-1] |= line
        else:
            runs.append(line)
    return runs


def _describe(run: int) -> str:
    first, *_middle, last = map(_place, each(run))
    sentence = {
        "row": _("A line in row %(row)d, from column %(column)d to %(last)d."),
        "column": _("A line in column %(column)d."),
        "diagonal": _("A diagonal from column %(column)d to %(last)d."),
    }[direction(run)]
    return sentence % {**first, "last": last["column"]}


def _in_words(discs: int) -> str:
    parts = []
    for column, cells in enumerate(IN_COLUMN, 1):
        if rows := [str(_place(cell)["row"]) for cell in each(discs & cells)]:
            part = ngettext(
                "column %(column)d, row %(rows)s", "column %(column)d, rows %(rows)s", len(rows)
            )
            parts.append(part % {"column": column, "rows": ", ".join(rows)})
    return "; ".join(parts) or _("no discs on the board")
