"""The shapes of a snake and a ladder between any two places, as SVG path data.

Places are complex numbers, so a quarter turn is a product with 1j.
"""

import cmath
import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

RAIL_OFFSET = 10.5
RAIL_OVERHANG = 9
RUNG_GAP = 16

BEND_LENGTH = 52
MARK_GAP = 13
# Edges this short look like a curve and compress better than one.
EDGE_LENGTH = 4.5


class Ladder(NamedTuple):
    rails: str
    rungs: str


class Snake(NamedTuple):
    body: str
    marks: str
    spots: str
    head: str
    """The transform that places a head drawn on the origin and facing right."""


class Curve:
    """A line through `places`, measured by the distance along it."""

    def __init__(self, places: Sequence[complex]) -> None:
        self.places = places
        self.distances = [0, *accumulate(abs(b - a) for a, b in pairwise(places))]
        self.length = self.distances[-1]

    def at(self, distance: float, aside: float = 0) -> complex:
        index = min(max(bisect_left(self.distances, distance), 1), len(self.places) - 1)
        before, after = self.places[index - 1], self.places[index]
        heading = (after - before) / abs(after - before)
        return before + heading * complex(distance - self.distances[index - 1], aside)

    def stops(self, count: int) -> list[float]:
        """The distances that cut the line into `count` equal parts, with both ends."""
        return [self.length * index / count for index in range(count + 1)]


def spine(head: complex, tail: complex, side: int) -> Curve:
    """A wave from head to tail whose first bend goes to `side`, 1 or -1."""
    span = tail - head
    bends = max(2, round(abs(span) / BEND_LENGTH))
    sway = side * min(17, 0.27 * abs(span) / bends) / abs(span)

    def wave(t: float) -> complex:
        # The neck sways less, so that the head sits square on the body.
        neck = min(1, 0.35 + t * bends * 1.1)
        return head + span * complex(t, sway * neck * math.sin(math.pi * bends * t))

    return Curve([wave(index / 160) for index in range(161)])


def snake(curve: Curve) -> Snake:
    girth = min(9, 5.6 + curve.length / 60)

    def half_width(distance: float) -> float:
        t = distance / curve.length
        return 0.5 + girth * min(1, 0.75 + t) * (1 - t**3)

    def diamond(distance: float, size: float) -> str:
        reach = half_width(distance) * size
        corners = ((-reach, 0), (0, reach), (reach, 0), (0, -reach))
        return _line(curve.at(distance + along, aside) for along, aside in corners) + "z"

    stops = curve.stops(round(curve.length / EDGE_LENGTH))
    outline = [curve.at(stop, half_width(stop)) for stop in stops]
    outline += [curve.at(stop, -half_width(stop)) for stop in reversed(stops)]
    marks = range(21, int(curve.length) - 10, MARK_GAP)
    head = curve.at(0)
    angle = math.degrees(cmath.phase(head - curve.at(12)))
    return Snake(
        body=_line(outline) + "z",
        marks="".join(diamond(mark, 0.78) for mark in marks),
        spots="".join(diamond(mark, 0.34) for mark in marks),
        head=f"translate({_pair(head)}) rotate({angle:.0f})",
    )


def ladder(foot: complex, top: complex) -> Ladder:
    line = Curve([foot, top])
    sides = (-RAIL_OFFSET, RAIL_OFFSET)
    ends = (-RAIL_OVERHANG, line.length + RAIL_OVERHANG)
    rungs = line.stops(round(line.length / RUNG_GAP))
    return Ladder(
        rails="".join(_line(line.at(end, side) for end in ends) for side in sides),
        rungs="".join(_line(line.at(rung, side) for side in sides) for rung in rungs),
    )


def _line(places: Iterable[complex]) -> str:
    # Rounding before subtracting keeps the error of relative steps from adding up.
    rounded = [complex(round(place.real, 1), round(place.imag, 1)) for place in places]
    steps = " ".join(_pair(b - a) for a, b in pairwise(rounded))
    return f"M{_pair(rounded[0])}l{steps}".replace(" -", "-")


def _pair(place: complex) -> str:
    return f"{round(place.real, 1):g} {round(place.imag, 1):g}"
