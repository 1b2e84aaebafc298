"""Where things are on the board, in the units of its view box."""

from board_arcade.engine.contract.presenter import Area, Point

from .cells import COLUMNS, ROWS, column_and_row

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


def middle_of(column: int) -> int:
    return MARGIN + column * PITCH + PITCH // 2


def centre_of(cell: int) -> Point:
    column, row = column_and_row(cell)
    return middle_of(column), HEIGHT - FOOT - row * PITCH - PITCH // 2


def above(column: int) -> Point:
    return middle_of(column), DISC_RADIUS


def area_of(column: int) -> Area:
    return Area(MARGIN + column * PITCH, 0, PITCH, HEIGHT)
