"""The Ludo cross on a grid of 15 by 15. Arm 0's yard is at the bottom left."""

from board_arcade.engine.race.board import Spot

from ..track import LUDO
from .cross import Cell, CrossBoard, Layout, Plan, oblong, sockets, triangle

CELL = 39
PIECE_RADIUS = 18


def _cell(column: int, row: int) -> Cell:
    x, y = column * CELL, row * CELL
    return Cell(oblong(x, y, CELL, CELL), ((Spot(x, y),),))


PLAN = Plan(
    ring=(
        *(_cell(-1, row) for row in range(6, 1, -1)),
        *(_cell(column, 1) for column in range(-2, -8, -1)),
        _cell(-7, 0),
        _cell(-7, -1),
    ),
    lane=tuple(_cell(0, row) for row in range(6, 1, -1)),
    yard=sockets(-4.5 * CELL, 4.5 * CELL, gap=76, scale=1.3),
    home=triangle(1.5 * CELL, PIECE_RADIUS),
    direction=1,
)


class LudoBoard(CrossBoard):
    template = "board_arcade/ludo/ludo_board.html"
    piece_radius = PIECE_RADIUS
    layout = Layout(LUDO, PLAN)
