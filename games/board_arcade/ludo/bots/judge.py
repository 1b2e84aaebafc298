"""Estimates each seat's chance with the network of the hard bot."""

from math import exp, fsum
from typing import NamedTuple

from board_arcade.engine.contract.judge import BotJudge
from board_arcade.engine.race.rules import Move

from ..rules import Cross, LudoRules
from ..track import LUDO, PARCHIS
from .features import features
from .levels import hard
from .network import UNIT, network_for


class Fit(NamedTuple):
    """Turns a network's value into log-odds. `tests.benchmarks.review --fit` gives the figures."""

    slope: float
    offset: float
    on_turn: float
    """What it is worth to roll next, since a seat is judged as if it had just moved."""


FITS = {LUDO: Fit(1, 0, 0), PARCHIS: Fit(1, 0, 0)}
NOISE = {LUDO: 0.03, PARCHIS: 0.03}


class LudoJudge(BotJudge):
    def __init__(self, rules: LudoRules) -> None:
        self.rules = rules
        self.fit, self.noise = FITS[rules.track], NOISE[rules.track]
        self.known: dict[object, list[float]] = {}

    def best(self, state: Cross) -> Move:
        return hard(self.rules, state) if len(state.moves) > 1 else state.moves[0]

    def chances(self, state: Cross) -> list[float]:
        while state.moves:
            state, _ = self.rules.play_move(state, self.best(state))
        if winners := state.winners or state.placed[:1]:
            return [float(seat in winners) for seat in range(self.rules.seats)]
        slope, offset, on_turn = self.fit
        own = [
            1 / (1 + exp(-slope * value - offset - on_turn * (seat == state.turn)))
            for seat, value in enumerate(self.values(state))
        ]
        teams = [fsum(own[seat] for seat in team) for team in self.rules.teams()]
        return [teams[team] / fsum(teams) for team in self.rules.team]

    def values(self, state: Cross) -> list[float]:
        """The network's view from each seat, in a state with a roll due."""
        if state.pieces not in self.known:
            # Nobody is on turn, so rolls that move nothing share these figures.
            waiting = Cross(state.pieces, state.occupants, turn=-1)
            self.known[state.pieces] = [self._value(waiting, n) for n in range(self.rules.seats)]
        values = list(self.known[state.pieces])
        if state.last_moved or state.sixes:
            values[state.turn] = self._value(state, state.turn)
        return values

    def _value(self, state: Cross, seat: int) -> float:
        return network_for(self.rules).value(features(self.rules, state, seat)) / UNIT
