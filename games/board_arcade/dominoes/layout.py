"""Where the tiles lie, in the units of the view box.

The line runs along a closed path that folds across the table. It grows one way round from the lead
and the other way too, so no tile ever has to move, and there is room for all 28.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, ceil, degrees

from board_arcade.engine.contract.presenter import NOBODY, Area, Piece, Point

from .state import FACE_DOWN, HAND_SIZE, TILES, Table, Tile

WIDTH, HEIGHT = 600, 590
CELL = 41
"""A tile at scale 1 is two cells long."""
COLUMNS = 14
LINE_LEFT, LINE_TOP = 13, 102
STOCK = (556, 414)
OWN_TOKEN = (28, 414)
RACK = Area(10, 438, 580, 144)
RIVALS_Y = 62
RIVALS_TOKEN_Y = 20
# More tiles than this lie flat on the rack, in rows.
MOST_UPRIGHT = 10

_LAST = COLUMNS - 1
PATH = [
    (LINE_LEFT + CELL * (column + 0.5), LINE_TOP + CELL * (row + 0.5))
    for column, row in (
        *((column, 2) for column in range(2, COLUMNS)),
        (_LAST, 1),
        *((column, 0) for column in reversed(range(COLUMNS))),
        *((0, row) for row in range(1, 6)),
        *((column, 6) for column in range(COLUMNS)),
        (_LAST, 5),
        *((column, 4) for column in reversed(range(2, COLUMNS))),
        (2, 3),
    )
]
LEAD_CELL = 4


def key_of(tile: Tile) -> str:
    return f"t{max(tile)}{min(tile)}"


def picture_of(tile: Tile) -> str:
    """Each picture lies flat, with its higher number on the left."""
    return "ba-tile-back" if tile == FACE_DOWN else f"ba-tile-{max(tile)}{min(tile)}"


def cell(offset: int) -> Point:
    """The middle of the cell that is so many to the right of the lead's left half."""
    return PATH[(LEAD_CELL + offset) % len(PATH)]


def open_cells(state: Table) -> tuple[Point, Point]:
    """The first free cell at the left end, and at the right."""
    return cell(-2 * state.lead - 1), cell(2 * (len(state.line) - state.lead))


@lru_cache(maxsize=2048)
def in_line(tile: Tile, place: int) -> Piece:
    """`tile` reads from left to right, and `place` counts tiles from the lead."""
    (x, y), (other_x, other_y) = cell(2 * place), cell(2 * place + 1)
    angle = round(degrees(atan2(other_y - y, other_x - x))) + 180 * (tile[0] < tile[1])
    middle = (x + other_x) / 2, (y + other_y) / 2
    return Piece(NOBODY, key_of(tile), *middle, picture=picture_of(tile), angle=angle % 360)


def shuffled() -> list[Piece]:
    """The whole set, face down and a little askew, as it lies before the first deal."""
    back, pieces = picture_of(FACE_DOWN), []
    for index in range(len(TILES)):
        row, column = divmod(index, HAND_SIZE)
        x, y = 120 + 60 * column + 9 * (row % 2), 142 + 72 * row
        pieces.append(Piece(NOBODY, index, x, y, 0.8, picture=back, angle=78 + index * 11 % 25))
    return pieces


def rack_areas(count: int) -> list[Area]:
    """The room that each tile of the viewer's hand has."""
    if count > MOST_UPRIGHT:
        width, height = RACK.width / HAND_SIZE, RACK.height / ceil(count / HAND_SIZE)
        cells = (divmod(index, HAND_SIZE) for index in range(count))
        return [_area(RACK.x + x * width, RACK.y + y * height, width, height) for y, x in cells]
    width = RACK.width / max(count, HAND_SIZE)
    left = (WIDTH - count * width) / 2
    return [_area(left + index * width, RACK.y, width, RACK.height) for index in range(count)]


def _area(*measures: float) -> Area:
    return Area(*(round(each, 1) for each in measures))


@lru_cache(maxsize=2048)
def on_rack(hand: tuple[Tile, ...], seat: int) -> Sequence[Piece]:
    is_flat, pieces = len(hand) > MOST_UPRIGHT, []
    for index, (x, y, width, height) in enumerate(rack_areas(len(hand))):
        scale = min(1.55, (width - 2) / (CELL * (1 + is_flat)))
        middle = x + width / 2, y + height / 2
        pieces.append(_in_hand(hand, seat, index, middle, scale, 0 if is_flat else 90))
    return pieces


def rivals_middle(place: int, rivals: int) -> float:
    return WIDTH * (place + 0.5) / rivals


@lru_cache(maxsize=2048)
def across_the_table(hand: tuple[Tile, ...], seat: int, place: int, rivals: int) -> Sequence[Piece]:
    """The hand of the `place`th of the other seats, counted from the viewer's left."""
    pitch = min(26, (WIDTH / rivals - 18) / max(len(hand), 1))
    left = rivals_middle(place, rivals) - pitch * (len(hand) - 1) / 2
    return [
        _in_hand(hand, seat, index, (left + index * pitch, RIVALS_Y), (pitch - 1) / CELL, 90)
        for index in range(len(hand))
    ]


def _in_hand(
    hand: Sequence[Tile], seat: int, index: int, at: Point, scale: float, angle: int
) -> Piece:
    tile = hand[index]
    key = f"s{seat}.{index}" if tile == FACE_DOWN else key_of(tile)
    x, y = round(at[0]), round(at[1])
    return Piece(NOBODY, key, x, y, round(scale, 2), picture=picture_of(tile), angle=angle)
