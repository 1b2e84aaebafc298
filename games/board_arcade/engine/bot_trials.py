"""Seeded matches between bots, to measure how strong and how quick they are."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import thread_time
from typing import Any

from .game import Baseline, Setup
from .rules import Move

Z_95 = 1.96


@dataclass
class Score:
    """The challenger's results. A decision is a choice between two moves or more."""

    games: int = 0
    wins: int = 0
    decisions: int = 0
    seconds: float = 0
    worst_seconds: float = 0

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of wins."""
        spread = Z_95 * sqrt(self.wins * (self.games - self.wins) / self.games + Z_95**2 / 4)
        middle, total = self.wins + Z_95**2 / 2, self.games + Z_95**2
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

    def timed(state: Any, chance: Random) -> Move:
        start = thread_time()
        move = challenger(state, chance)
        seconds = thread_time() - start
        score.decisions += 1
        score.seconds += seconds
        score.worst_seconds = max(score.worst_seconds, seconds)
        return move

    teams = setup.rules.teams()
    # As in the server. Otherwise a 50 ms garbage collection could be timed as a bot's decision.
    gc.freeze()
    try:
        for number in range(games):
            team = teams[number % len(teams)]
            players = [timed if seat in team else field for seat in range(setup.seats)]
            winners = _play(setup, players, Random(f"{seed}/{number}"))
            score.games += 1
            score.wins += team[0] in winners
            yield score
    finally:
        gc.unfreeze()


def _play(setup: Setup, players: list[Baseline], chance: Random) -> tuple[int, ...]:
    rules = setup.rules
    state = rules.start()
    while not state.winners:
        if not state.moves:
            state, _ = rules.play_roll(state, 1 + int(6 * chance.random()))
        elif len(state.moves) == 1:
            state, _ = rules.play_move(state, state.moves[0])
        else:
            state, _ = rules.move(state, players[state.turn](state, chance).origin)
    return tuple(state.winners)
