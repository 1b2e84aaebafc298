"""The Spanish board: arms of three columns and eight rows. Arm 0's yard is at the bottom right."""

from typing import Any

from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Spot

from ..track import PARCHIS, PARCHIS_FIRST_EXIT, printed_number
from .cross import Cell, CrossBoard, Layout, Plan, oblong, sockets, triangle, turn

LENGTH = 63
DEPTH = 28.5
ROWS = 8
HALF_ARM = 1.5 * LENGTH
HOME_DEPTH = HALF_ARM - DEPTH
YARD_CENTRE = HALF_ARM + (ROWS - 1) * DEPTH / 2
PIECE_RADIUS = 14.2


def _cell(column: int, row: int) -> Cell:
    """Column -1, 0 or 1 of the bottom arm. Row 1 is at the board's edge."""
    x, y = column * LENGTH, HOME_DEPTH + (ROWS - row + 0.5) * DEPTH
    if column and row == ROWS:
        return _mitred(column, y)
    # A lone piece stands a little off centre, which leaves the number readable.
    outward = column or 1
    alone = Spot(x - 6 * outward if column or row == 1 else x, y)
    pair = Spot(x - LENGTH / 4 + 0.5, y), Spot(x + LENGTH / 4 - 0.5, y)
    return Cell(oblong(x, y, LENGTH, DEPTH), ((alone,), pair), (x + 20 * outward, y))


def _mitred(column: int, y: float) -> Cell:
    """A cell of an arm's last row, which is cut off where it meets the next arm's."""
    inner = column * LENGTH / 2
    corners = (
        (inner, HOME_DEPTH),
        (column * HOME_DEPTH, HOME_DEPTH),
        (column * HALF_ARM, HALF_ARM),
        (inner, HALF_ARM),
    )
    alone = Spot(inner + 14.3 * column, y)
    pair = Spot(inner + 11 * column, y, 0.82), Spot(inner + 35 * column, y + 2.5, 0.82)
    return Cell(corners, ((alone,), pair), (inner + 38 * column, y + 4.5))


def _on_next_arm(cell: Cell) -> Cell:
    def onward(point: Point) -> Point:
        return turn(point, -1)

    return Cell(
        tuple(onward(corner) for corner in cell.corners),
        tuple(tuple(Spot(*onward((x, y)), k) for x, y, k in crowd) for crowd in cell.crowds),
        onward(cell.label) if cell.label else None,
    )


PLAN = Plan(
    ring=(
        *(_cell(1, row) for row in range(PARCHIS_FIRST_EXIT, ROWS + 1)),
        *(_on_next_arm(_cell(-1, row)) for row in range(ROWS, 0, -1)),
        _on_next_arm(_cell(0, 1)),
        *(_on_next_arm(_cell(1, row)) for row in range(1, PARCHIS_FIRST_EXIT)),
    ),
    lane=tuple(_cell(0, row)._replace(label=None) for row in range(2, ROWS + 1)),
    yard=sockets(YARD_CENTRE, YARD_CENTRE, gap=58, scale=1.35),
    home=triangle(HOME_DEPTH, PIECE_RADIUS),
    direction=-1,
)


class ParchisBoard(CrossBoard):
    template = "board_arcade/ludo/parchis_board.html"
    piece_radius = PIECE_RADIUS
    layout = Layout(PARCHIS, PLAN)

    def art(self) -> dict[str, Any]:
        return super().art() | {"corners": range(45, 360, 90)}

    def square_art(self, square: int) -> dict[str, Any]:
        art = super().square_art(square)
        if label := self.layout.squares[square].label:
            art |= {"number": printed_number(square), "x": f"{label[0]:g}", "y": f"{label[1]:g}"}
        return art
