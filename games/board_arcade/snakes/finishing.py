"""When a lone counter finishes, from every square, as curves that can be summed over all turns.

Most boards are over within a few hundred turns, and each of those is listed. An old board can take
billions, so once the curves are smooth, ever fewer turns are listed and each stands for many.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import comb, fsum, prod
from operator import itemgetter, mul
from typing import NamedTuple

from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.sharing import give_way

from .layouts import GOAL
from .rules import SnakesRules

NEGLIGIBLE = 1e-11
# So many sixes in a row are rarer than a float can tell from never.
MOST_SIXES = 24
TURNS_ALL_LISTED = 256
SPAN = 8
"""A stretch is summed by the polynomial through its start and this many further points."""

Row = dict[int, float]
"""The chance of being on each square."""


class Curves(NamedTuple):
    """For one square, with an item for each listed turn."""

    finishes: list[float]
    """The chance of finishing in that turn, times the number of turns that it stands for."""
    out_before: list[float]
    """The chance of not having finished before that turn."""
    out_after: list[float]


class _Turn(NamedTuple):
    """For one turn, with an item for each square."""

    finishes: list[float]
    under_way: list[float]
    """The chance of not having finished before it, but of doing so in the end."""


def curves(rules: SnakesRules) -> list[Curves]:
    """The curves of each square short of the goal."""
    rows = [_one_turn(rules, square) for square in range(GOAL)]
    ever = _ever_finishes(rows)
    # A match lasts only while all its counters are still out, so each may be followed less far.
    # That does not hold if a counter can be trapped, and so be out for ever.
    unlikely = NEGLIGIBLE ** (1 / rules.seats) if min(ever) == 1 else NEGLIGIBLE
    weights, turns = _listed_turns(rows, ever, unlikely)
    found = []
    for square in range(GOAL):
        give_way()
        finishes = [turn.finishes[square] for turn in turns]
        before = [turn.under_way[square] + (1 - ever[square]) for turn in turns]
        after = [out - now for out, now in zip(before, finishes, strict=True)]
        found.append(Curves(list(map(mul, finishes, weights)), before, after))
    return found


def _one_turn(rules: SnakesRules, square: int) -> Row:
    row: Row = defaultdict(float)
    chance = 1.0
    for sixes in range(MOST_SIXES + 1):
        give_way()
        chance /= len(FACES)
        *ends, square = (rules.journey(0, square, face)[0] for face in FACES)
        for end in ends:
            row[end] += chance
        if square == GOAL or not rules.six_again or sixes == MOST_SIXES:
            row[square] += chance
            break
    return row


def _ever_finishes(rows: list[Row]) -> list[float]:
    """The chance from each square. It is below 1 only where a record's start may be in a trap."""
    hopeful = {GOAL}
    while found := {n for n, row in enumerate(rows) if not hopeful.isdisjoint(row)} - hopeful:
        give_way()
        hopeful |= found
    if len(hopeful) > GOAL:
        return [1.0] * GOAL
    while any(
        n in hopeful and n != GOAL and p > NEGLIGIBLE for row in rows for n, p in row.items()
    ):
        rows = _twice(rows)
    return [row.get(GOAL, 0.0) for row in rows]


def _listed_turns(
    rows: list[Row], ever: list[float], unlikely: float
) -> tuple[list[float], list[_Turn]]:
    """Turns until any counter is `unlikely` to be under way, and how many each stands for."""
    turns, weights = [_Turn([row.get(GOAL, 0.0) for row in rows], ever)], [0.0]
    step, advance = 1, _Advance(rows)
    while max(turns[-1].under_way) > unlikely:
        for _ in range(2):
            first, *others = _weights(step)
            weights[-1] += first
            weights += others
            for _ in others:
                turns.append(_Turn(*map(advance, turns[-1])))
        if len(turns) > TURNS_ALL_LISTED and _is_smooth(turns[-2 * SPAN - 1 :], step):
            rows = _twice(rows)
            step, advance = 2 * step, _Advance(rows)
    return weights, turns


class _Advance:
    """Turns a figure for each square into that figure for one step later."""

    def __init__(self, rows: list[Row]) -> None:
        # The goal is named twice more, since `itemgetter` gives a tuple only for several keys.
        self.rows = [(itemgetter(*row, GOAL, GOAL), list(row.values())) for row in rows]

    def __call__(self, figures: list[float]) -> list[float]:
        give_way()
        with_goal = [*figures, 0.0]
        return [sum(map(mul, chances, pick(with_goal))) for pick, chances in self.rows]


def _twice(rows: list[Row]) -> list[Row]:
    """Where two of the steps that `rows` describe lead."""
    ends = sorted({GOAL}.union(*rows))
    onward = [*rows, {GOAL: 1.0}]
    columns = [[onward[middle].get(end, 0.0) for middle in ends] for end in ends]
    doubled = []
    for row in rows:
        give_way()
        first = [row.get(middle, 0.0) for middle in ends]
        chances = [sum(map(mul, first, column)) for column in columns]
        # Without this, the rounding error would double with each step.
        total = fsum(chances)
        doubled.append({end: p / total for end, p in zip(ends, chances, strict=True) if p})
    return doubled


def _is_smooth(turns: Sequence[_Turn], step: int) -> bool:
    """Whether every other one of `turns`, which make two stretches, gives the same sums."""
    fine, coarse = _weights(step), _weights(2 * step)
    sums, errors = [], []
    for own in zip(*(turn.finishes for turn in turns), strict=True):
        sums.append(sum(map(mul, fine, own)) + sum(map(mul, fine, own[SPAN:])))
        errors.append(abs(sums[-1] - sum(map(mul, coarse, own[::2]))))
    return max(errors) <= NEGLIGIBLE * max(sums)


@cache
def _weights(step: int) -> tuple[float, ...]:
    """What to multiply points `step` turns apart by, to sum the turns before the last of them."""
    points = [step * n for n in range(SPAN + 1)]
    weights = []
    for point in points:
        give_way()
        others = [other for other in points if other != point]
        # The polynomial that is 0 at the other points is summed by its forward differences.
        values = [prod(turn - other for other in others) for turn in range(SPAN + 1)]
        total = 0
        for order in range(SPAN + 1):
            total += values[0] * comb(points[-1], order + 1)
            values = [later - earlier for earlier, later in pairwise(values)]
        weights.append(total / prod(point - other for other in others))
    return tuple(weights)
