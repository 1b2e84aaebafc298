"""Estimates each seat's chance with the network of the hard bot."""

from functools import cached_property
from math import exp, fsum
from statistics import fmean
from typing import NamedTuple

from board_arcade.engine.contract.judge import BotJudge
from board_arcade.engine.race.rules import Move

from ..rules import QUICK_GOAL, Cross, LudoRules
from ..track import LUDO, PARCHIS
from .features import features
from .levels import hard
from .network import UNIT, network_for, weights_name


class Fit(NamedTuple):
    """Turns a network's value into log-odds. `tests.benchmarks.review --fit` gives the figures."""

    slope: float
    bend: float
    offset: float
    on_turn: float
    """What it is worth to roll next, since a seat is judged as if it had just moved."""
    trailing: float = 0
    """How much it counts to be behind the leader, which Ludo's network underrates."""

    def chances(self, rules: LudoRules, values: list[float], turn: int) -> list[float]:
        """Each seat's own view of its chance, scaled so that those of the teams add up to 1."""
        slope, bend, offset, on_turn, trailing = self
        teams, leading = [0.0] * len(rules.teams()), max(values)
        for seat, value in enumerate(values):
            odds = (slope + bend * abs(value)) * value + offset + on_turn * (seat == turn)
            odds -= trailing * (leading - value)
            teams[rules.team[seat]] += 1 / (1 + exp(min(-odds, MOST_LOG_ODDS)))
        total = fsum(teams)
        return [teams[team] / total for team in rules.team]


MOST_LOG_ODDS = 50
TWO_SIDES = "two sides"
FITS = {
    "ludo.bin": Fit(0.863, 0, 0.491, 0.102, 0.332),
    "ludo-quick.bin": Fit(0.712, 0.00725, -2.1, 0.0721),
    "parchis.bin": Fit(0.769, 0.0829, -1.22, 0.0405),
    "parchis-quick.bin": Fit(0.949, 0.0931, -0.895, 0.0956),
    TWO_SIDES: Fit(0.921, 0.081, -0.316, 0.108),
}
NOISE = {LUDO: 0.025, PARCHIS: 0.035}


def fit_name(rules: LudoRules) -> str:
    if len(rules.teams()) == 2:
        return TWO_SIDES
    return weights_name(rules.track is PARCHIS, rules.goal == QUICK_GOAL)


class LudoJudge(BotJudge):
    def __init__(self, rules: LudoRules) -> None:
        self.rules = rules
        self.fit, self.noise = FITS[fit_name(rules)], NOISE[rules.track]
        self.known: dict[object, list[float]] = {}

    def best(self, state: Cross) -> Move:
        return hard(self.rules, state) if len(state.moves) > 1 else state.moves[0]

    def chances(self, state: Cross) -> list[float]:
        while state.moves:
            state, _ = self.rules.play_move(state, self.best(state))
        if winners := state.winners or state.placed[:1]:
            return [float(seat in winners) for seat in range(self.rules.seats)]
        return self.fit.chances(self.rules, self.values(state), state.turn)

    def values(self, state: Cross) -> list[float]:
        """The network's view from each seat, in a state with a roll due."""
        if state.pieces not in self.known:
            # Nobody is on turn, so rolls that move nothing share these figures.
            waiting = Cross(state.pieces, state.occupants, turn=-1)
            self.known[state.pieces] = [self._value(waiting, n) for n in range(self.rules.seats)]
        values = list(self.known[state.pieces])
        if state.last_moved or state.sixes:
            values[state.turn] = self._value(state, state.turn)
        if not any(self.bias):
            return values
        travelled = sum(max(step, 0) for own in state.pieces for step in own)
        left = max(0.0, 1 - 2 * travelled / (self.rules.seats * self.rules.goal * self.rules.home))
        return [value - left * bias for value, bias in zip(values, self.bias, strict=True)]

    @cached_property
    def bias(self) -> list[float]:
        """With one arm empty, the network favours some seats from the start, which win no more.

        That is taken off, by less and less until the race is half run.
        """
        if self.rules.seats != 3:
            return []
        opening = self.rules.start(0)
        waiting = Cross(opening.pieces, opening.occupants, turn=-1)
        values = [self._value(waiting, seat) for seat in range(self.rules.seats)]
        return [value - fmean(values) for value in values]

    def _value(self, state: Cross, seat: int) -> float:
        return network_for(self.rules).value(features(self.rules, state, seat)) / UNIT
