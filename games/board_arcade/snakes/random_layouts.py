"""Random boards that are fair: about as long as the standard one, and as easy to read."""

from random import Random

from .layouts import GOAL, STANDARD, Jump, Layout, mean_turns, row_and_column, too_long_a_way, traps

MOST_ROWS = 4
MOST_COLUMNS = 3
# How far a board's mean number of turns may be from the standard board's.
TOLERANCE = 0.1


def fair_layout(chance: Random) -> Layout:
    wanted = mean_turns(STANDARD)
    while True:
        layout = _any_layout(chance)
        if traps(layout, bounce=True) or abs(mean_turns(layout) / wanted - 1) > TOLERANCE:
            continue
        if not too_long_a_way(layout):
            return layout


def _any_layout(chance: Random) -> Layout:
    jumps: list[Jump] = []
    while len(jumps) < len(STANDARD.jumps):
        low, high = sorted(chance.sample(range(2, GOAL), 2))
        if _fits((low, high), jumps):
            jumps.append((low, high) if len(jumps) < len(STANDARD.ladders) else (high, low))
    return Layout.of(jumps)


def _fits(jump: Jump, others: list[Jump]) -> bool:
    (low, left), (high, right) = map(row_and_column, jump)
    is_upright = 2 <= high - low <= MOST_ROWS and abs(right - left) <= MOST_COLUMNS
    return is_upright and not any(_touch(jump, other) for other in others)


def _touch(one: Jump, other: Jump) -> bool:
    """Whether the two cross, or an end of one lies on the other."""
    a, b, c, d = (complex(*row_and_column(square)) for square in (*one, *other))
    ends_between = (a, c, b), (a, d, b), (c, a, d), (c, b, d)
    if any(abs(p - q) + abs(q - r) - abs(p - r) < 1e-9 for p, q, r in ends_between):
        return True
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _side(start: complex, end: complex, point: complex) -> float:
    return ((end - start).conjugate() * (point - start)).imag
