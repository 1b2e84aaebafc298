"""Weighs any game's states, throws and choices, with the chances that its judge gives."""

from itertools import product
from math import fsum
from typing import Any

from .contract import refereeing
from .contract.judge import BotJudge, Judge
from .contract.rules import FACES, Played, Roll
from .sharing import give_way

Chances = list[float]


class BadChances(ValueError):
    pass


class Scales:
    def __init__(self, rules: refereeing.AnyRules, judge: Judge) -> None:
        self.rules, self.judge = rules, judge
        self.teams = rules.teams()

    def chances(self, state: Any) -> Chances:
        give_way()
        if settled := self.settled(state):
            return settled
        chances = [float(chance) for chance in self.judge.chances(state)]
        if len(chances) != self.rules.seats or not all(0 <= each <= 1 for each in chances):
            raise BadChances(f"The judge must give each seat a chance from 0 to 1, not {chances}.")
        return chances

    def settled(self, state: Any) -> Chances | None:
        """The chances once first place is taken. A draw shares one win between all sides."""
        if result := self.rules.result(state):
            winners = result.winners
        elif placed := self.rules.placed(state):
            winners = next(team for team in self.teams if placed[0] in team)
        else:
            return None
        if not winners:
            return [1 / len(self.teams)] * self.rules.seats
        return [float(seat in winners) for seat in range(self.rules.seats)]

    def after_throw(self, state: Any) -> Chances:
        """The chances in a state that a throw has led to, with the best move made."""
        if isinstance(self.judge, BotJudge) or self.settled(state):
            return self.chances(state)
        # The judge's own figure stands for rolling on, which could be followed without end.
        options = [
            self.chances(state if isinstance(action, Roll) else self.rules.act(state, action)[0])
            for action in self.rules.actions(state)
        ]
        return max(options, key=lambda chances: chances[state.turn])

    def mean_of_throws(self, state: Any) -> Chances:
        dice = refereeing.roll_on_offer(self.rules, state).dice
        outcomes = [
            self.after_throw(self.rules.roll(state, faces)[0])
            for faces in product(FACES, repeat=dice)
        ]
        return [fsum(own) / len(outcomes) for own in zip(*outcomes, strict=True)]

    def of_action(self, state: Any, action: Any) -> float:
        """The chance that `action` gives the seat on turn."""
        seat: int = state.turn
        if isinstance(action, Roll):
            return self.mean_of_throws(state)[seat]
        return self.chances(self.rules.act(state, action)[0])[seat]

    def noise(self, state: Any, chance: float, cost: float) -> float:
        """What a choice must cost to be a mistake, if it left its seat with `chance`."""
        return (
            self.judge.noise_at(state, chance, cost)
            if isinstance(self.judge, BotJudge)
            else self.judge.noise
        )

    def better_than(self, played: Played, chance: float) -> tuple[Any, float]:
        """The best action, and how much more it gives than `chance`, which `played` gave."""
        state = played.before
        if self.settled(state):
            return played.action, 0.0
        if not isinstance(self.judge, BotJudge):
            best = max(self.rules.actions(state), key=lambda each: self.of_action(state, each))
            return best, max(0.0, self.of_action(state, best) - chance)
        best = self.judge.best(state)
        if best == played.action or (isinstance(best, Roll) and played.faces):
            return best, 0.0
        fall = self.of_action(state, best) - chance
        return best, max(0.0, self.judge.cost(state, played.action, best, fall))
