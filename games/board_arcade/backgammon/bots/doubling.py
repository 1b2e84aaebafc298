"""What a double is worth, and so whether to offer it and whether to take it."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from ..moves import THROWS
from ..stakes import Cube
from ..state import Position, score
from . import match_chances
from .network import Outlook, shipped
from .racing import worth_judging

# A double that gains less than this in theory, as after the Crawford game, still cannot lose.
ROUNDING = 1e-6


class Prospects(NamedTuple):
    """The chance in the match of the seat that may double or has, after each thing that can be."""

    rolled: float
    taken: float
    passed: float

    @property
    def doubled(self) -> float:
        return min(self.taken, self.passed)

    def best(self, state: Position) -> Cube | None:
        """For the seat on turn. None means that it should roll."""
        if state.is_doubled:
            return Cube.TAKE if self.taken <= self.passed else Cube.PASS
        return Cube.DOUBLE if self.doubled > self.rolled - ROUNDING else None


def doubler_in(state: Position) -> int:
    return 1 - state.turn if state.is_doubled else state.turn


def outlook_before_roll(state: Position, seat: int) -> Outlook:
    return shipped().outlook((state.counts[1 - seat], state.counts[seat])).for_rival()


def at_a_glance(state: Position, error: float = 0) -> Prospects:
    """By the network alone. `error` is added to the chance that it gives the doubler."""
    seat, stakes = doubler_in(state), state.stakes
    outlook = outlook_before_roll(state, seat)
    outlook = outlook._replace(win=min(max(outlook.win + error, 0), 1))
    return Prospects(
        match_chances.holding(outlook, seat, stakes),
        match_chances.holding(outlook, seat, stakes.taken_by(1 - seat)),
        match_chances.endings(seat, stakes)[0][0],
    )


@lru_cache(maxsize=64)
def after_every_throw(state: Position) -> Prospects:
    """Plays each throw, which shows whether there will still be a double to make after it."""
    seat, stakes = doubler_in(state), state.stakes
    board, network = (state.counts[seat], state.counts[1 - seat]), shipped()
    both = stakes, stakes.taken_by(1 - seat)
    worths = [match_chances.checker_play(seat, each) for each in both]
    chances: tuple[list[float], list[float]] = [], []
    for dice in THROWS:
        boards = worth_judging(board, dice)
        outlooks = list(map(network.outlook, [each for each in boards if score(*each)] or boards))
        for found, each, worth in zip(chances, both, worths, strict=True):
            chance = match_chances.after_move(max(outlooks, key=worth), seat, each)
            found.append(chance * len(set(dice)) / 36)
    return Prospects(fsum(chances[0]), fsum(chances[1]), match_chances.endings(seat, stakes)[0][0])
