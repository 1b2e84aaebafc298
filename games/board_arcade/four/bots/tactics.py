"""What can be seen a move or two ahead. Each function gives landings of the seat on turn."""

from ..cells import each, landings, threats
from ..rules import Grid


def wins(state: Grid) -> int:
    return landings(state.filled) & threats(state.own, state.filled)


def blocks(state: Grid) -> int:
    return landings(state.filled) & threats(state.rival, state.filled)


def safe(state: Grid) -> int:
    """The landings after which the rival cannot win at once."""
    return safe_cells(state.filled, threats(state.rival, state.filled))


def safe_cells(filled: int, rival_threats: int) -> int:
    cells = landings(filled)
    if urgent := cells & rival_threats:
        cells = urgent if urgent.bit_count() == 1 else 0
    return cells & ~(rival_threats >> 1)


def forks(state: Grid) -> int:
    """The landings that leave two threats, of which the rival can stop only one."""
    found = 0
    for cell in each(safe(state)):
        after = state.with_disc(cell)
        if blocks(after) and not safe(after):
            found |= cell
    return found


def sound(state: Grid) -> int:
    """The landings after which the rival can neither win at once nor fork."""
    return sum(cell for cell in each(safe(state)) if not forks(state.with_disc(cell)))
