"""Seeded matches between bots, to measure how strong and how quick they are."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import thread_time
from typing import Any

from .contract import refereeing
from .contract.game import Baseline, Setup
from .contract.hiding import seen_on_turn
from .contract.rules import Result

Z_95 = 1.96
# Without dice, the same bots would play the same game every time.
RANDOM_OPENING_ROUNDS = 2


@dataclass
class Score:
    """The challenger's results. A decision is a choice between two actions or more."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    decisions: int = 0
    seconds: float = 0
    worst_seconds: float = 0

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of points."""
        points = self.points
        spread = Z_95 * sqrt(points * (self.games - points) / self.games + Z_95**2 / 4)
        middle, total = points + Z_95**2 / 2, self.games + Z_95**2
        return max((middle - spread) / total, 0), min((middle + spread) / total, 1)


def players_for(setup: Setup) -> dict[str, Baseline]:
    def bot(level: str) -> Baseline:
        return lambda state, _chance: setup.game.choose(setup, state, level)

    return {level: bot(level) for level in setup.game.levels} | dict(setup.game.baselines(setup))


def tournament(
    setup: Setup, challenger: Baseline, field: Baseline, games: int, seed: int
) -> Iterator[Score]:
    """Yields the score after each game. The challenger takes each seat, or team, in turn."""
    score = Score()

    def timed(state: Any, chance: Random) -> Any:
        start = thread_time()
        move = challenger(state, chance)
        seconds = thread_time() - start
        score.decisions += 1
        score.seconds += seconds
        score.worst_seconds = max(score.worst_seconds, seconds)
        return move

    teams = setup.turns.teams()
    # As in the server. Otherwise a 50 ms garbage collection could be timed as a bot's decision.
    gc.freeze()
    try:
        for number in range(games):
            team = teams[number % len(teams)]
            players = [timed if seat in team else field for seat in range(setup.seats)]
            # Each random opening is played from every side.
            opening = _opening(setup, Random(f"{seed}/opening {number // len(teams)}"))
            winners = _play(setup, opening, players, Random(f"{seed}/{number}")).winners
            score.games += 1
            score.wins += team[0] in winners
            score.draws += not winners
            yield score
    finally:
        gc.unfreeze()


def _opening(setup: Setup, chance: Random) -> Any:
    rules = setup.turns
    state = rules.start(0)
    for _ in range(0 if setup.has_chance else RANDOM_OPENING_ROUNDS * setup.seats):
        after = refereeing.act(rules, state, chance.choice(rules.actions(state))).after
        if rules.result(after):
            break
        state = after
    return state


def _play(setup: Setup, state: Any, players: list[Baseline], chance: Random) -> Result:
    rules = setup.turns
    while not (result := rules.result(state)):
        actions = rules.actions(state)
        action = actions[0]
        if len(actions) > 1:
            chosen = players[state.turn](seen_on_turn(rules, state), chance)
            action = refereeing.on_offer(rules, state, chosen)
        state = refereeing.play_by_chance(rules, state, action, chance).after
    return result
