"""Where a board's snakes and ladders are, and what that means for one counter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from board_arcade.engine.contract.rules import FACES

START = 0
GOAL = 100
COLUMNS = 10

Jump = tuple[int, int]


class Layout(NamedTuple):
    ladders: Mapping[int, int]
    snakes: Mapping[int, int]

    @classmethod
    def of(cls, jumps: Iterable[Jump]) -> Self:
        ordered = sorted(jumps)
        return cls({a: b for a, b in ordered if a < b}, {a: b for a, b in ordered if a > b})

    @property
    def jumps(self) -> dict[int, int]:
        return {**self.ladders, **self.snakes}

    def __str__(self) -> str:
        return " ".join(f"{start}-{end}" for start, end in self.jumps.items())


STANDARD = Layout(
    ladders={3: 22, 8: 30, 28: 47, 36: 57, 39: 60, 51: 72, 63: 81, 75: 96},
    snakes={17: 4, 34: 13, 44: 19, 49: 32, 62: 43, 66: 45, 88: 53, 92: 71, 97: 78},
)


def row_and_column(square: int) -> tuple[int, int]:
    """Counted from the bottom left."""
    row, column = divmod(square - 1, COLUMNS)
    return row, COLUMNS - 1 - column if row % 2 else column


def landing(square: int, face: int, bounce: bool) -> int | None:
    """Where a roll stops, before any snake or ladder. None if the counter stays where it is."""
    excess = square + face - GOAL
    if excess <= 0:
        return square + face
    return GOAL - excess if bounce else None


def _routes(layout: Layout, bounce: bool) -> dict[int, list[int]]:
    """Where each face leads, from every square short of the goal that a counter can rest on."""
    jumps, waiting = layout.jumps, {START}
    routes: dict[int, list[int]] = {}
    while waiting:
        square = waiting.pop()
        stops = (landing(square, face, bounce) for face in FACES)
        routes[square] = [square if stop is None else jumps.get(stop, stop) for stop in stops]
        waiting |= {*routes[square]} - routes.keys() - {GOAL}
    return routes


def traps(layout: Layout, bounce: bool) -> list[int]:
    """The squares that a counter can reach, and from which it can never reach the goal."""
    routes, hopeful = _routes(layout, bounce), {GOAL}
    for square in sorted(routes, reverse=True) * (len(layout.snakes) + 1):
        if not hopeful.isdisjoint(routes[square]):
            hopeful.add(square)
    return sorted(routes.keys() - hopeful)


def mean_turns(layout: Layout, bounce: bool = False, six_again: bool = False) -> float:
    """For one player, on a board without traps. It is solved, and not simulated.

    Each square is taken out in turn, and the ways through it are added to those that led to it.
    """
    turns: dict[int, float] = {}
    chances: dict[int, dict[int, float]] = {}
    for square, ends in _routes(layout, bounce).items():
        is_six_free = six_again and ends[-1] != GOAL
        turns[square] = 1 - is_six_free / len(FACES)
        chances[square] = defaultdict(float)
        for end in ends:
            chances[square][end] += 1 / len(FACES)
    for square in sorted(chances.keys() - {START}, reverse=True):
        onward = chances.pop(square)
        onward.pop(square, None)
        leaves = sum(onward.values())
        for earlier, own in chances.items():
            if share := own.pop(square, 0) / leaves:
                turns[earlier] += share * turns[square]
                for end, chance in onward.items():
                    own[end] += share * chance
    return turns[START] / chances[START][GOAL]
