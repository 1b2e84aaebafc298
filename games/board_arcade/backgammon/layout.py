"""Where everything is on the board, with seat 0's home board at the bottom right."""

from functools import cache
from typing import Any

from board_arcade.engine.contract.presenter import Area, Piece, Point, Text

from .state import BAR, OFF

WIDTH = HEIGHT = 600
EDGE = 6
RIM = 56
"""The frame above and below the points, which holds their numbers and a tray."""
COLUMN = 46
BAR_WIDTH = WIDTH - 2 * EDGE - 12 * COLUMN
POINT_LENGTH = 214
RADIUS = 22.5

TALLEST = 5
"""Further checkers are piled on the fifth, and show the count."""
STACK_STEP, PILE_STEP = 44, 2.5
BAR_SCALE = 0.9
TRAY_Y, TRAY_START, TRAY_STEP = 582, 577, 17.4
TRAY_SCALE, COUNTED_SCALE = 0.62, 0.78

# The middle and the size of each sign. Those that belong to a seat are given for seat 0.
SCORE = (64, 584, 100, 28)
OWNED_CUBE = (300, 576, 40, 40)
CENTRED_CUBE = (30, 300, 40, 40)
OFFERED_CUBE = (456, 300, 44, 44)
CRAWFORD = (144, 300, 150, 34)


def _column(point: int) -> int:
    """The middle of a point. Both seats' points of one number share a column."""
    from_left = 12 - point if point <= 12 else point - 13
    return EDGE + COLUMN * from_left + COLUMN // 2 + (BAR_WIDTH if from_left >= 6 else 0)


def _for_seat(seat: int, y: float) -> float:
    """A height on seat 0's side, mirrored from top to bottom for seat 1."""
    return HEIGHT - y if seat else y


def sign(kind: str, text: str, place: tuple[int, int, int, int], seat: int = 0) -> Text:
    x, y, width, height = place
    size = 26 if kind in ("cube", "offer") else 23
    return Text(text, x, _for_seat(seat, y), size, kind=kind, plate=(width, height))


def key(point: int, height: int) -> str:
    return f"{point}.{height}"


@cache
def spot(seat: int, point: int, height: int) -> Point:
    """The middle of a stack's checker number `height`, counted from 1."""
    if point == OFF:
        return round(TRAY_START - TRAY_STEP * (height - 1), 1), _for_seat(seat, TRAY_Y)
    rise = RADIUS + STACK_STEP * (min(height, TALLEST) - 1)
    pile = PILE_STEP * max(height - TALLEST, 0)
    if point == BAR:
        # A checker waits on the side where it will enter.
        return WIDTH // 2, _for_seat(seat, round(HEIGHT / 2 - 2 - rise * BAR_SCALE - pile, 1))
    y = HEIGHT - RIM - rise - pile if point <= 12 else RIM + rise + pile
    return _column(point), _for_seat(seat, y)


@cache
def stack(seat: int, point: int, count: int) -> tuple[Piece, ...]:
    return tuple(
        Piece(seat, key(point, height), *spot(seat, point, height), *_look(point, height, count))
        for height in range(1, count + 1)
    )


def _look(point: int, height: int, count: int) -> tuple[float, str]:
    """A checker's scale and label."""
    if point == OFF:
        return (COUNTED_SCALE, str(count)) if height == count else (TRAY_SCALE, "")
    # Every checker in a pile has its number, ready for when the one above it leaves.
    return BAR_SCALE if point == BAR else 1, str(height) if height > TALLEST else ""


@cache
def area(seat: int, point: int) -> Area:
    """What counts as a tap on a point, the bar or the tray."""
    if point == BAR:
        return Area((WIDTH - BAR_WIDTH) // 2, RIM, BAR_WIDTH, HEIGHT - 2 * RIM)
    if point == OFF:
        return Area(WIDTH // 2, 0 if seat else HEIGHT - RIM, WIDTH // 2, RIM)
    top = HEIGHT // 2 if (point <= 12) != bool(seat) else RIM
    return Area(_column(point) - COLUMN // 2, top, COLUMN, HEIGHT // 2 - RIM)


def art(colours: tuple[str, ...]) -> dict[str, Any]:
    return {
        "triangles": ["".join(map(_triangle, range(first, BAR, 2))) for first in (1, 2)],
        "seats": [
            {"colour": colour, "tray": f"354 {_for_seat(seat, TRAY_Y)}"}
            for seat, colour in enumerate(colours)
        ],
        # Two who share a device both see the board from seat 0's side, each with their own numbers.
        "views": [_view(seat, side) for seat, side in ((0, 0), (1, 0), (1, 1))],
    }


def _triangle(point: int) -> str:
    base, reach = (HEIGHT - RIM, -POINT_LENGTH) if point <= 12 else (RIM, POINT_LENGTH)
    half = COLUMN // 2 - 1
    return f"M{_column(point) - half} {base}l{half} {reach} {half} {-reach}Z"


def _view(seat: int, side: int) -> dict[str, Any]:
    """`seat`'s numbers, with their places once the board has been turned to face `side`."""
    numbers = [
        (
            point if seat == side else BAR - point,
            WIDTH - _column(point) if side else _column(point),
            HEIGHT - RIM + 19 if point <= 12 else RIM - 5,
        )
        for point in range(1, BAR)
    ]
    return {"seat": seat, "upright": -180 * side, "is_spare": seat != side, "numbers": numbers}
