"""A simple player to measure the levels against."""

from collections.abc import Callable
from random import Random

from ..rules import BackgammonRules
from ..state import Move, Position


def random_move(rules: BackgammonRules, state: Position, chance: Random) -> Move:
    return chance.choice(rules.moves(state))


BASELINES: dict[str, Callable[[BackgammonRules, Position, Random], Move]] = {"random": random_move}
