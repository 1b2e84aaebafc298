"""Estimates each seat's chance with the network of the hard bot."""

from board_arcade.engine.contract.judge import BotJudge
from board_arcade.engine.race.rules import Move

from ..parchis import ParchisRules
from ..rules import Cross, LudoRules
from .levels import hard
from .network import network_for

NOISE = {LudoRules: 0.025, ParchisRules: 0.035}


class LudoJudge(BotJudge):
    def __init__(self, rules: LudoRules) -> None:
        self.rules, self.noise = rules, NOISE[type(rules)]

    def best(self, state: Cross) -> Move:
        return hard(self.rules, state) if len(state.moves) > 1 else state.moves[0]

    def chances(self, state: Cross) -> list[float]:
        rules = self.rules
        while state.moves:
            state, _ = rules.play_move(state, self.best(state))
        if winners := state.winners or state.placed[:1]:
            return [float(seat in winners) for seat in range(rules.seats)]
        sides = network_for(rules).chances(rules, state)
        return [sides[side] for side in rules.team]
