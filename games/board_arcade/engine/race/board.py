"""Where things are on a race's board, in the units of its SVG view box."""

import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from ..contract.presenter import Point
from .rules import WALK, Travel


class Spot(NamedTuple):
    """Where and how large one piece is drawn."""

    x: float
    y: float
    scale: float = 1


class Board(ABC):
    template: str
    """Draws the empty board as SVG elements. It gets `art` and `upright`, the angle in degrees
    that turns text back after the board has been turned to face the viewer."""

    width: int = 600
    height: int = 600
    piece_radius: float = 17

    @abstractmethod
    def art(self) -> dict[str, Any]:
        """Whatever the template needs."""

    @abstractmethod
    def point(self, seat: int, piece: int, step: int) -> Point | None:
        """The centre of a piece's place, or None when it has left the board."""

    def piece_label(self, seat: int, piece: int) -> str:
        return str(piece + 1)

    def is_home(self, step: int) -> bool:
        """Whether a piece that gets there has arrived, which the browser celebrates."""
        return False

    def facing(self, seat: int) -> float:
        """The clockwise quarter turns that bring `seat`'s side nearest to the viewer."""
        return 0

    def path(self, travel: Travel) -> list[Point]:
        """The points that a travelling piece passes, ending at its target."""
        stride = -1 if travel.target < travel.origin else 1
        first = travel.origin + stride if travel.kind == WALK else travel.target
        steps = range(first, travel.target + stride, stride)
        return [point for step in steps if (point := self.point(travel.seat, travel.piece, step))]

    def spread(self, point: Point, count: int) -> list[Spot]:
        """Spots for `count` pieces on one square, placed so that each stays visible."""
        x, y = point
        if count == 1:
            return [Spot(x, y)]
        # Small circles that just touch, in a ring larger than one whole piece.
        sine = math.sin(math.pi / count)
        scale = (1.6 if count <= 4 else 1.35) * sine / (1 + sine)
        reach = self.piece_radius * scale / sine
        angles = (math.tau * (index / count - 3 / 8) for index in range(count))
        centres = ((x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles)
        return [Spot(round(cx, 1), round(cy, 1), round(scale, 2)) for cx, cy in centres]
