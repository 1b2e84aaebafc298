"""Where a board's snakes and ladders are, and what that means for one counter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from board_arcade.engine.contract.refereeing import LONGEST_MATCH
from board_arcade.engine.contract.rules import FACES

START = 0
GOAL = 100
COLUMNS = 10
# The most that a new board may take on average, from any square. Four players who play on for
# places then reach the longest match about once in 200 million matches.
MOST_TURNS = LONGEST_MATCH // 25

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
    """A square's row and column, counted from the bottom left."""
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
    """How many turns one player needs on average, on a board without traps."""
    return turns_from_each_square(layout, bounce, six_again)[START]


def turns_from_each_square(
    layout: Layout, bounce: bool, six_again: bool = False
) -> dict[int, float]:
    """The mean number of turns to the goal, from every square that a counter can rest on.

    Each square is taken out in turn, and the ways through it are added to those that led to it.
    The last one left leads only to the goal, and the others' means follow in reverse order.
    """
    turns: dict[int, float] = {}
    chances: dict[int, dict[int, float]] = {}
    for square, ends in _routes(layout, bounce).items():
        is_six_free = six_again and ends[-1] != GOAL
        turns[square] = 1 - is_six_free / len(FACES)
        chances[square] = defaultdict(float)
        for end in ends:
            chances[square][end] += 1 / len(FACES)
    taken_out = []
    for square in sorted(chances, reverse=True):
        onward = chances.pop(square)
        onward.pop(square, None)
        leaves = sum(onward.values())
        taken_out.append((square, onward, leaves))
        for earlier, own in chances.items():
            if share := own.pop(square, 0) / leaves:
                turns[earlier] += share * turns[square]
                for end, chance in onward.items():
                    own[end] += share * chance
    means = {GOAL: 0.0}
    for square, onward, leaves in reversed(taken_out):
        later = sum(chance * means[end] for end, chance in onward.items())
        means[square] = (turns[square] + later) / leaves
    return means


class LongWay(NamedTuple):
    """A square from which the goal is too many turns away."""

    square: int
    turns: float
    bounce: bool


def too_long_a_way(layout: Layout) -> LongWay | None:
    """The start if it is too far from the goal, or else the furthest square that is.

    Of the house rules, only bouncing changes how many rolls a counter needs.
    """
    for bounce in (False, True):
        # No table can choose a rule that leads into a trap.
        if not traps(layout, bounce):
            means = turns_from_each_square(layout, bounce)
            for square in (START, max(means, key=means.__getitem__)):
                if means[square] > MOST_TURNS:
                    return LongWay(square, means[square], bounce)
    return None
