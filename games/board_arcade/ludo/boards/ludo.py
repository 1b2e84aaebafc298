"""The Ludo boards, whose arms are three squares wide and six long. Arm 0's yard is on the left."""

from board_arcade.engine.race.board import Spot

from ..track import LUDO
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

ROWS = 6


def _plan(arms: int, side: float, piece_radius: float, yard: tuple[Spot, ...]) -> Plan:
    depth = distance_to_arm(arms, 3 * side)

    def cell(column: int, row: int) -> Cell:
        """Column -1, 0 or 1 of the bottom arm. Row 1 is next to home."""
        x, y = column * side, depth + (row - 0.5) * side
        return Cell(oblong(x, y, side, side), ((Spot(x, y),),))

    inwards = range(ROWS - 1, 0, -1)
    next_arm = (*(cell(1, row) for row in range(1, ROWS + 1)), cell(0, ROWS), cell(-1, ROWS))
    return Plan(
        ring=(
            *(cell(-1, row) for row in inwards),
            *(turned(each, 360 / arms) for each in next_arm),
        ),
        lane=tuple(cell(0, row) for row in inwards),
        yard=yard,
        home=triangle(arms, depth, piece_radius),
        piece_radius=piece_radius,
        direction=1,
    )


PLANS = {
    4: _plan(4, 39, 18, sockets(-175.5, 175.5, gap=76, scale=1.3)),
    6: _plan(6, 33.6, 16.4, sockets(*turn((0, 229), 30), gap=46, scale=1.02, degrees=30)),
}


class LudoBoard(CrossBoard):
    templates = {
        4: "board_arcade/ludo/ludo_board.html",
        6: "board_arcade/ludo/ludo_board_of_six.html",
    }
    layouts = {track: Layout(track, PLANS[arms]) for arms, track in LUDO.items()}
