"""The Spanish boards: arms of three columns and eight rows. Arm 0's yard is on the right."""

from typing import Any, NamedTuple

from board_arcade.engine.race.board import Spot

from ..track import PARCHIS, PARCHIS_FIRST_EXIT, printed_number
from .cross import (
    Cell,
    CrossBoard,
    Layout,
    Plan,
    distance_to_arm,
    oblong,
    sockets,
    triangle,
    turn,
    turned,
)

ROWS = 8


class Size(NamedTuple):
    arms: int
    length: float
    depth: float
    """With `length`, the sides of a square."""
    piece_radius: float
    pair_scale: float
    aside: float
    """How far a lone piece stands from the middle of its square, so that the number shows."""
    label: float
    """How far the number stands from there, on the other side."""
    corner: Cell
    """Without its outline, the last square of the right column, from its left side's middle."""
    yard: tuple[Spot, ...]


def _cell(size: Size, column: int, row: int) -> Cell:
    """Column -1, 0 or 1 of the bottom arm. Row 1 is at the board's edge."""
    length, depth = size.length, size.depth
    x, y = column * length, distance_to_arm(size.arms, 3 * length) + (ROWS - row - 0.5) * depth
    if column and row == ROWS:
        return _mitred(size, column, y)
    outward, apart = column or 1, length / 4 - 0.5
    alone = Spot(x - size.aside * outward if column or row == 1 else x, y)
    pair = Spot(x - apart, y, size.pair_scale), Spot(x + apart, y, size.pair_scale)
    return Cell(oblong(x, y, length, depth), ((alone,), pair), (x + size.label * outward, y))


def _mitred(size: Size, column: int, y: float) -> Cell:
    """A cell of an arm's last row, which is cut off where it meets the next arm's."""
    inner, outer = column * size.length / 2, column * size.length * 1.5
    top, bottom = y - size.depth / 2, y + size.depth / 2
    corners = (inner, top), (outer * top / bottom, top), (outer, bottom), (inner, bottom)
    _, crowds, label = size.corner
    assert label
    return Cell(
        corners,
        tuple(tuple(Spot(inner + column * a, y + b, k) for a, b, k in crowd) for crowd in crowds),
        (inner + column * label[0], y + label[1]),
    )


def _plan(size: Size) -> Plan:
    next_arm = (
        *(_cell(size, -1, row) for row in range(ROWS, 0, -1)),
        _cell(size, 0, 1),
        *(_cell(size, 1, row) for row in range(1, PARCHIS_FIRST_EXIT)),
    )
    home_depth = distance_to_arm(size.arms, 3 * size.length) - size.depth
    return Plan(
        ring=(
            *(_cell(size, 1, row) for row in range(PARCHIS_FIRST_EXIT, ROWS + 1)),
            *(turned(cell, -360 / size.arms) for cell in next_arm),
        ),
        lane=tuple(_cell(size, 0, row)._replace(label=None) for row in range(2, ROWS + 1)),
        yard=size.yard,
        home=triangle(size.arms, home_depth, size.piece_radius),
        piece_radius=size.piece_radius,
        direction=-1,
    )


SIZES = (
    Size(
        arms=4,
        length=63,
        depth=28.5,
        piece_radius=14.2,
        pair_scale=1,
        aside=6,
        label=20,
        corner=Cell((), ((Spot(14.3, 0),), (Spot(11, 0, 0.82), Spot(35, 2.5, 0.82))), (38, 4.5)),
        yard=sockets(194.25, 194.25, gap=58, scale=1.35),
    ),
    Size(
        arms=6,
        length=46.5,
        depth=23.6,
        piece_radius=12.8,
        pair_scale=0.88,
        aside=9.5,
        label=13,
        corner=Cell((), ((Spot(11.5, 0),), (Spot(9.3, 0, 0.79), Spot(29.1, 1, 0.79))), (32, 3)),
        yard=sockets(*turn((0, 242), -30), gap=37, scale=1.06, degrees=-30),
    ),
)


class ParchisBoard(CrossBoard):
    templates = {
        4: "board_arcade/ludo/parchis_board.html",
        6: "board_arcade/ludo/parchis_board_of_six.html",
    }
    layouts = {PARCHIS[size.arms]: Layout(PARCHIS[size.arms], _plan(size)) for size in SIZES}

    def art(self) -> dict[str, Any]:
        return super().art() | {"corners": range(45, 360, 90)}

    def square_art(self, square: int) -> dict[str, Any]:
        art = super().square_art(square)
        if label := self.layout.squares[square].label:
            number = printed_number(self.layout.track, square)
            art |= {"number": number, "x": f"{label[0]:g}", "y": f"{label[1]:g}"}
        return art
