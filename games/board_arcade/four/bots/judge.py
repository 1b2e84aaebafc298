"""Estimates each seat's chance with the search of the hard bot."""

from math import exp
from typing import NamedTuple

from board_arcade.engine.contract.judge import BotJudge

from ..rules import Drop, Grid
from .levels import HARD_POSITIONS, hard, needs_search
from .search import WON, Finding, search
from .tactics import safe, wins


class Fit(NamedTuple):
    """Turns a search's score into log-odds. `tests.benchmarks.review --fit` gives the figures."""

    slope: float
    first: float
    """What it is worth to have moved first."""


FIT = Fit(0.03, 0)


class FourJudge(BotJudge):
    noise = 0.25

    def __init__(self) -> None:
        self.known: dict[tuple[int, int], Finding] = {}

    def best(self, state: Grid) -> Drop:
        return Drop.into(self.finding(state).cell) if needs_search(state) else hard(state)

    def chances(self, state: Grid) -> tuple[float, float]:
        own = self.proved(state)
        if own is None:
            first = -1 if state.filled.bit_count() % 2 else 1
            own = 1 / (1 + exp(-FIT.slope * self.finding(state).score - FIT.first * first))
        return (1 - own, own) if state.turn else (own, 1 - own)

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
