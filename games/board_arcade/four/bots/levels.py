"""The three strengths, and simple players to measure them against.

A level gives the same move whenever it meets the same position.
"""

from hashlib import blake2b
from random import Random

from ..cells import CENTRE, COLUMNS, LINES, LINES_THROUGH, direction, each, landings, threats
from ..rules import Drop, Grid
from .search import search
from .tactics import blocks, forks, safe, sound, wins

HARD_POSITIONS = 12_000

# The most by which a level misjudges a cell, in lines through it. A cell has 3 to 13.
EASY_BLUR, NORMAL_BLUR = 40, 5

_STRAIGHT_LINES = tuple(line for line in LINES if direction(line) != "diagonal")


def easy(state: Grid) -> Drop:
    """Wins if it can and blocks a row or a column, but overlooks diagonals and plans nothing."""
    cells = landings(state.filled)
    noticed = cells & threats(state.rival, state.filled, _STRAIGHT_LINES)
    return _roughly_central(state, wins(state) or noticed or cells, EASY_BLUR)


def normal(state: Grid) -> Drop:
    """Makes and prevents wins and double threats, but plans no further."""
    cells = wins(state) or forks(state) or sound(state) or safe(state) or blocks(state)
    return _roughly_central(state, cells or landings(state.filled), NORMAL_BLUR)


def hard(state: Grid) -> Drop:
    if needs_search(state):
        return Drop.into(search(state, HARD_POSITIONS).cell)
    # The centre is the only first move that wins with perfect play, which no short search can see.
    return normal(state) if state.filled else Drop(CENTRE)


def needs_search(state: Grid) -> bool:
    return bool(state.filled) and not wins(state) and safe(state).bit_count() > 1


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


def _roughly_central(state: Grid, cells: int, blur: int) -> Drop:
    noise = blake2b(f"{state.own} {state.rival}".encode(), digest_size=COLUMNS).digest()

    def appeal(cell: int) -> float:
        return len(LINES_THROUGH[cell]) + blur * noise[Drop.into(cell).column] / 256

    return Drop.into(max(each(cells), key=appeal))


def random(state: Grid, chance: Random) -> Drop:
    return _any_of(landings(state.filled), chance)


def beginner(state: Grid, chance: Random) -> Drop:
    """Wins or blocks when it can, and otherwise plays anywhere."""
    return _any_of(wins(state) or blocks(state) or landings(state.filled), chance)


BASELINES = {"random": random, "beginner": beginner}


def _any_of(cells: int, chance: Random) -> Drop:
    return Drop.into(chance.choice(list(each(cells))))
