"""Rolls on the board being played, for the guide to work through."""

from collections.abc import Iterable
from typing import NamedTuple

from board_arcade.engine.contract.rules import FACES

from .layouts import GOAL, START, Layout, landing

USUAL_FACE = 3
NEAR_GOAL = (98, 97, 96, 95, 99)


class Example(NamedTuple):
    square: int
    face: int
    start: int = 0
    """Where the snake or ladder that it is about starts."""
    end: int = 0
    """Where the counter rests afterwards."""


def examples(layout: Layout, bounce: bool) -> dict[str, Example | None]:
    """An example of each rule by name, or None where the board has nothing to show it with."""
    jumps = layout.jumps

    def past(starts: Iterable[int], beyond: int) -> Example | None:
        """A roll that stops this many squares beyond the start of a snake or ladder."""
        found = (
            Example(square, face, start, jumps.get(start + beyond, start + beyond))
            for start in starts
            for face in sorted(FACES, key=lambda face: abs(face - USUAL_FACE))
            if START <= (square := start + beyond - face) < start and square not in jumps
        )
        return next(found, None)

    passable = (head for head in layout.snakes if head + 1 not in jumps and head + 1 < GOAL)
    by_name = {
        "ladder": past(layout.ladders, 0),
        "snake": past(layout.snakes, 0),
        "passing": past(passable, 1),
    }
    if near := next((square for square in NEAR_GOAL if square not in jumps), None):
        face = GOAL - near
        stop = landing(near, face + 1, bounce) or near
        by_name["finish"] = Example(near, face)
        by_name["too_much"] = Example(near, face + 1, end=jumps.get(stop, stop))
    return by_name
