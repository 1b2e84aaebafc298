"""One quarter of a cross board. It is measured from the centre, with its arm pointing down."""

from dataclasses import dataclass
from typing import NamedTuple

from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Spot

Crowds = tuple[tuple[Spot, ...], ...]
"""Where one piece stands in a place, then where two do, and so on."""


class Cell(NamedTuple):
    corners: tuple[Point, ...]
    crowds: Crowds
    label: Point | None = None
    """Where the square's number is printed."""


@dataclass(frozen=True)
class Plan:
    ring: tuple[Cell, ...]
    """A quarter of the ring, from the start square on."""
    lane: tuple[Cell, ...]
    yard: tuple[Spot, ...]
    home: Crowds
    direction: int
    """1 when play runs clockwise, -1 when it runs anticlockwise."""


def oblong(x: float, y: float, width: float, height: float) -> tuple[Point, ...]:
    left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    return (left, top), (right, top), (right, bottom), (left, bottom)


def sockets(x: float, y: float, gap: float, scale: float) -> tuple[Spot, ...]:
    return tuple(Spot(*corner, scale) for corner in oblong(x, y, gap, gap))


def triangle(depth: float, piece_radius: float) -> Crowds:
    """Up to four pieces in a home triangle whose base lies `depth` from the centre."""
    # In units of the depth: a radius, and the centres of circles that clear all three sides.
    packings = (
        (0.31, ((0, 0.61),)),
        (0.25, ((-0.28, 0.7), (0.28, 0.7))),
        (0.22, ((-0.27, 0.74), (0.27, 0.74), (0, 0.36))),
        (0.2, ((-0.44, 0.77), (0, 0.77), (0.44, 0.77), (0, 0.34))),
    )
    return tuple(
        tuple(Spot(x * depth, y * depth, radius * depth / piece_radius) for x, y in centres)
        for radius, centres in packings
    )


def turn(point: Point, quarters: int) -> Point:
    """`point` after clockwise quarter turns about the centre."""
    x, y = point
    for _ in range(quarters % 4):
        x, y = -y, x
    return x, y
