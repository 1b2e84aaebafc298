"""Where the squares, snakes, ladders and counters are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Board, Spot
from board_arcade.engine.race.rules import Travel

from . import art
from .layouts import COLUMNS, GOAL, STANDARD, START, Layout, row_and_column
from .rules import CLIMB, SLIDE

CELL = 60
GRID = COLUMNS * CELL
STRIP = 52
DIGIT = 12
SQUARES = range(1, GOAL + 1)

# Places within a square. The number has the top left, so everything else leans away from it.
NUMBER = 14 + 12j
COUNTER = 35.5 + 36j
HEAD = 35 + 39j
TAIL = 36 + 44j
# Distances along a snake: the tongue reaches out before its start.
TONGUE = range(-24, -12, 2)

# For counters that share a square: their scale, and places that leave the number in view.
CROWDS = {
    2: (0.68, (21 + 44j, 44.5 + 27j)),
    3: (0.6, (20 + 46j, 46 + 20j, 46 + 46j)),
    4: (0.54, (12.5 + 47.5j, 24.5 + 28j, 35.5 + 48j, 47.5 + 28j)),
    5: (0.46, (10 + 49j, 30 + 49j, 50 + 49j, 30 + 29.5j, 50 + 29.5j)),
    6: (0.46, (10 + 49j, 30 + 49j, 50 + 49j, 30 + 29.5j, 50 + 29.5j, 50 + 10j)),
}

SLIDE_POINTS = 12
CLIMB_POINTS = 6


class Square(NamedTuple):
    number: int
    x: int
    y: int
    tint: str

    @property
    def backing(self) -> int:
        """The width of the patch behind its number, without the rounded ends."""
        return DIGIT * len(str(self.number)) - 8


def _corner(square: int) -> complex:
    row, column = row_and_column(square)
    return complex(column * CELL, GRID - (row + 1) * CELL)


def _point(place: complex) -> Point:
    return round(place.real, 1), round(place.imag, 1)


def _square(number: int) -> Square:
    corner = _corner(number)
    x, y = int(corner.real), int(corner.imag)
    diagonal = (x + y) // CELL
    tint = "plain" if diagonal % 2 else ("mint", "sky", "lilac", "butter")[diagonal // 2 % 4]
    return Square(number, x, y, "goal" if number == GOAL else tint)


POINTS = {square: _point(_corner(square) + COUNTER) for square in SQUARES}
# One place a seat, so that no counter shifts when another leaves the strip.
START_POINTS = tuple((210.0 + CELL * seat, GRID + STRIP / 2 + 0.5) for seat in range(6))


@lru_cache(maxsize=256)
def _spine(head: int, tail: int) -> art.Curve:
    """Of a snake's two mirror images, the one that runs under fewer numbers."""
    numbers = [_corner(square) + NUMBER for square in SQUARES]

    def clutter(curve: art.Curve) -> float:
        places = [curve.at(stop) for stop in (*TONGUE, *curve.stops(24))]
        return sum(max(0, 22 - abs(place - number)) for place in places for number in numbers)

    ends = _corner(head) + HEAD, _corner(tail) + TAIL
    return min((art.spine(*ends, side) for side in (1, -1)), key=clutter)


def _rise(foot: int, top: int) -> tuple[complex, complex]:
    return _corner(foot) + COUNTER, _corner(top) + COUNTER


class SnakesBoard(Board):
    template = "board_arcade/snakes/board.html"
    width = GRID
    height = GRID + STRIP
    piece_radius = 21

    def __init__(self, letters: Sequence[str], layout: Layout = STANDARD) -> None:
        self.letters = tuple(letters)
        self.layout = layout

    def art(self) -> dict[str, Any]:
        ladders, snakes = self.layout.ladders.items(), self.layout.snakes.items()
        return {
            "squares": [_square(number) for number in SQUARES],
            "ladders": [(foot, top, art.ladder(*_rise(foot, top))) for foot, top in ladders],
            "snakes": [(head, tail, art.snake(_spine(head, tail))) for head, tail in snakes],
            # The standard board's paths were chosen to miss most numbers, and another's may not.
            "backs_numbers": self.layout != STANDARD,
            "starts": START_POINTS[: len(self.letters)],
        }

    def point(self, seat: int, piece: int, step: int) -> Point:
        return START_POINTS[seat] if step == START else POINTS[step]

    def piece_label(self, seat: int, piece: int) -> str:
        return self.letters[seat]

    def spread(self, point: Point, count: int) -> list[Spot]:
        if count not in CROWDS:
            return super().spread(point, count)
        scale, places = CROWDS[count]
        corner = complex(*point) - COUNTER
        return [Spot(*_point(corner + place), scale) for place in places]

    def path(self, travel: Travel) -> list[Point]:
        if travel.kind == SLIDE:
            curve, count = _spine(travel.origin, travel.target), SLIDE_POINTS
        elif travel.kind == CLIMB:
            curve, count = art.Curve(_rise(travel.origin, travel.target)), CLIMB_POINTS
        else:
            return super().path(travel)
        between = curve.stops(count)[1:-1]
        return [*(_point(curve.at(stop)) for stop in between), POINTS[travel.target]]
