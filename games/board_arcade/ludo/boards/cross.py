"""What the two boards share: the plan of one arm, turned to each of the others."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from board_arcade.engine.contract.game import Side
from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Board, Spot

from ..track import RETIRED, YARD, Track

CENTRE = 300
LARGEST_RING = 7
GRID_SPAN = 1.2
"""How much wider than one piece a crowd in rows may be."""

Crowds = tuple[tuple[Spot, ...], ...]
"""Where one piece stands in a place, then where two do, and so on."""


class Cell(NamedTuple):
    corners: tuple[Point, ...]
    crowds: Crowds
    label: Point | None = None
    """Where the square's number is printed."""


@dataclass(frozen=True)
class Plan:
    """One arm's share of a board, measured from the centre with that arm pointing down."""

    ring: tuple[Cell, ...]
    """Its part of the ring, from the start square on."""
    lane: tuple[Cell, ...]
    yard: tuple[Spot, ...]
    home: Crowds
    piece_radius: float
    direction: int
    """1 when play runs clockwise, -1 when it runs anticlockwise."""


def oblong(x: float, y: float, width: float, height: float) -> tuple[Point, ...]:
    left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    return (left, top), (right, top), (right, bottom), (left, bottom)


def sockets(x: float, y: float, gap: float, scale: float, degrees: float = 0) -> tuple[Spot, ...]:
    """A yard's four places, in a square that is turned about its own middle."""
    corners = (turn(corner, degrees) for corner in oblong(0, 0, gap, gap))
    return tuple(Spot(x + across, y + down, scale) for across, down in corners)


# For each number of arms, and in units of a home triangle's depth: a radius, and the centres of one
# to four circles that clear all three sides.
PACKINGS = {
    4: (
        (0.31, ((0, 0.61),)),
        (0.25, ((-0.28, 0.7), (0.28, 0.7))),
        (0.22, ((-0.27, 0.74), (0.27, 0.74), (0, 0.36))),
        (0.2, ((-0.44, 0.77), (0, 0.77), (0.44, 0.77), (0, 0.34))),
    ),
    6: (
        (0.2, ((0, 0.7),)),
        (0.18, ((-0.2, 0.79), (0.2, 0.79))),
        (0.18, ((-0.2, 0.79), (0.2, 0.79), (0, 0.44))),
        (0.15, ((-0.29, 0.84), (0.29, 0.84), (0, 0.67), (0, 0.33))),
    ),
}


def triangle(arms: int, depth: float, piece_radius: float) -> Crowds:
    """Up to four pieces in a home triangle whose base lies `depth` from the centre."""
    return tuple(
        tuple(Spot(x * depth, y * depth, radius * depth / piece_radius) for x, y in centres)
        for radius, centres in PACKINGS[arms]
    )


def distance_to_arm(arms: int, width: float) -> float:
    """How far from the centre arms of this width part from each other."""
    return width / 2 / math.tan(math.pi / arms)


def turn(point: Point, degrees: float) -> Point:
    """`point` after a clockwise turn about the centre."""
    turned = complex(*point) * cmath.rect(1, math.radians(degrees))
    return round(turned.real, 6), round(turned.imag, 6)


def turned(cell: Cell, degrees: float) -> Cell:
    return Cell(
        tuple(turn(corner, degrees) for corner in cell.corners),
        tuple(tuple(Spot(*turn((x, y), degrees), k) for x, y, k in crowd) for crowd in cell.crowds),
        turn(cell.label, degrees) if cell.label else None,
    )


class Square(NamedTuple):
    corners: tuple[Point, ...]
    point: Point
    label: Point | None


class Layout:
    """A whole board in view box units, made by turning a plan to each arm of a track."""

    def __init__(self, track: Track, plan: Plan) -> None:
        self.track = track
        self.piece_radius = plan.piece_radius
        self.angles = [arm * plan.direction * 360 // track.arms % 360 for arm in range(track.arms)]
        self.squares: dict[int, Square] = {}
        self.crowds: dict[Point, Crowds] = {}
        self.yards: list[tuple[Point, ...]] = []
        self.walks: list[tuple[Point, ...]] = []
        """For each arm, the point of every step from the start square to home."""

        for arm in range(track.arms):
            route = track.route(arm)
            squares = route[: track.arm_length] + route[track.lane_start :]
            for square, cell in zip(squares, plan.ring + plan.lane, strict=True):
                self.squares[square] = self._square(arm, cell)
            self.yards.append(tuple(self._settle(arm, ((spot,),)) for spot in plan.yard))
        for arm in range(track.arms):
            points = (self.squares[square].point for square in track.route(arm))
            self.walks.append((*points, self._settle(arm, plan.home)))

    def _place(self, arm: int, point: Point) -> Point:
        x, y = turn(point, self.angles[arm])
        return round(CENTRE + x, 1), round(CENTRE + y, 1)

    def _square(self, arm: int, cell: Cell) -> Square:
        return Square(
            tuple(self._place(arm, corner) for corner in cell.corners),
            self._settle(arm, cell.crowds),
            self._place(arm, cell.label) if cell.label else None,
        )

    def _settle(self, arm: int, crowds: Crowds) -> Point:
        """Store where several pieces stand in a place, keyed by the point of a lone piece."""
        placed = tuple(
            tuple(Spot(*self._place(arm, (x, y)), round(scale, 2)) for x, y, scale in crowd)
            for crowd in crowds
        )
        point = placed[0][0][:2]
        self.crowds[point] = placed
        return point


class CrossBoard(Board):
    layouts: dict[Track, Layout]
    templates: dict[int, str]
    """By the number of arms."""

    def __init__(self, track: Track, colours: Sequence[Side], arms: Sequence[int]) -> None:
        self.layout, self.template = self.layouts[track], self.templates[track.arms]
        self.piece_radius = self.layout.piece_radius
        self.colours = colours
        self.arms = arms

    def point(self, seat: int, piece: int, step: int) -> Point | None:
        if step == RETIRED:
            return None
        if step == YARD:
            return self.layout.yards[self.arms[seat]][piece]
        return self.layout.walks[self.arms[seat]][step]

    def is_home(self, step: int) -> bool:
        return step == self.layout.track.home

    def facing(self, seat: int) -> float:
        return -self.layout.angles[self.arms[seat]] % 360 / 90

    def spread(self, point: Point, count: int) -> list[Spot]:
        planned = self.layout.crowds[point]
        if count <= len(planned):
            return list(planned[count - 1])
        if count <= LARGEST_RING:
            return super().spread(point, count)
        return self._rows(point, count)

    def _rows(self, point: Point, count: int) -> list[Spot]:
        """Sets a large crowd out in rows, where its pieces can be bigger than in a ring."""
        columns = math.ceil(math.sqrt(count))
        rows = math.ceil(count / columns)
        scale = GRID_SPAN / columns
        pitch = 2 * self.piece_radius * scale
        first, second, *_ = next(
            x.corners for x in self.layout.squares.values() if x.point == point
        )
        slant = round(math.degrees(math.atan2(second[1] - first[1], second[0] - first[0]))) % 90
        places = (
            turn((pitch * (column - (columns - 1) / 2), pitch * (row - (rows - 1) / 2)), slant)
            for row, column in (divmod(index, columns) for index in range(count))
        )
        return [
            Spot(round(point[0] + x, 1), round(point[1] + y, 1), round(scale, 2)) for x, y in places
        ]

    def art(self) -> dict[str, Any]:
        return {
            "arms": [self.arm_art(arm) for arm in range(self.layout.track.arms)],
            "squares": [self.square_art(square) for square in sorted(self.layout.squares)],
        }

    def arm_art(self, arm: int) -> dict[str, Any]:
        spots = (self.spread(point, 1)[0] for point in self.layout.yards[arm])
        return {
            "side": self.colours[arm],
            "seated": arm in self.arms,
            "angle": self.layout.angles[arm],
            # A socket's shape has radius 10, like a token's.
            "sockets": [Spot(x, y, round(k * self.piece_radius / 10, 2)) for x, y, k in spots],
        }

    def square_art(self, square: int) -> dict[str, Any]:
        track = self.layout.track
        corners, (x, y), _ = self.layout.squares[square]
        if square >= track.ring:
            kind, arm = "lane", (square - track.ring) // track.lane_length
        else:
            arm, step = divmod(square, track.arm_length)
            kind = "ring" if step else "start"
        return {
            "id": square,
            "kind": kind,
            "colour": "" if kind == "ring" else self.colours[arm].colour,
            "safe": square in track.safe_squares,
            "outline": " ".join(f"{value:g}" for corner in corners for value in corner),
            "at": f"{x:g} {y:g}",
            "angle": self.layout.angles[arm],
        }
