"""Estimates each seat's chance with the search of the hard bot."""

from math import isclose, tanh
from typing import NamedTuple

from board_arcade.engine.contract.judge import BotJudge

from ..rules import Drop, Grid
from .levels import HARD_POSITIONS, hard, needs_search
from .search import WON, Finding, search
from .tactics import safe, wins


class Fit(NamedTuple):
    """Turns a search's score into log-odds. `tests.benchmarks.review --fit` gives the figures."""

    slope: float
    bend: float
    first: float
    """What it is worth to have moved first, which the score overrates as the board fills."""

    def chance(self, score: float, discs: int) -> float:
        """The chance of the seat on turn, with `discs` on the board."""
        odds = (self.slope + self.bend * abs(score)) * score + self.first * discs * (-1) ** discs
        return 0.5 + tanh(odds / 2) / 2


FIT = Fit(0.0208, 0.00048, -0.0174)


class FourJudge(BotJudge):
    noise = 0.41

    def __init__(self) -> None:
        self.known: dict[tuple[int, int], Finding] = {}

    def best(self, state: Grid) -> Drop:
        return Drop.into(self.finding(state).cell) if needs_search(state) else hard(state)

    def chances(self, state: Grid) -> tuple[float, float]:
        own = self.proved(state)
        if own is None:
            own = FIT.chance(self.finding(state).score, state.filled.bit_count())
        return (1 - own, own) if state.turn else (own, 1 - own)

    def noise_at(self, state: Grid, chance: float, cost: float) -> float:
        """Walking into a proved loss, or out of a proved win, cannot have been the better move."""
        return 0 if chance == 0 or isclose(chance + cost, 1) else self.noise

    def proved(self, state: Grid) -> float | None:
        """1, 0 or a half for the seat on turn, if the search sees how the game must end."""
        if wins(state):
            return 1.0
        if not safe(state):
            return 0.0
        finding = self.finding(state)
        if abs(finding.score) >= WON:
            return float(finding.score > 0)
        return 0.5 if finding.is_complete else None

    def finding(self, state: Grid) -> Finding:
        if (key := (state.own, state.rival)) not in self.known:
            self.known[key] = search(state, HARD_POSITIONS)
        return self.known[key]
