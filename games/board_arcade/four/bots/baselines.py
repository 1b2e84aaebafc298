"""Simple players that exist only to measure the levels against."""

from random import Random

from ..cells import each, landings
from ..rules import Drop, Grid
from .tactics import blocks, wins


def random(state: Grid, chance: Random) -> Drop:
    return _any_of(landings(state.filled), chance)


def beginner(state: Grid, chance: Random) -> Drop:
    """Wins or blocks when it can, and otherwise plays anywhere."""
    return _any_of(wins(state) or blocks(state) or landings(state.filled), chance)


BASELINES = {"random": random, "beginner": beginner}


def _any_of(cells: int, chance: Random) -> Drop:
    return Drop.into(chance.choice(list(each(cells))))
