"""Estimates each seat's chance with the network of the bots. In a match it is that of the match."""

from board_arcade.engine.contract.judge import BotJudge
from board_arcade.engine.contract.rules import Roll

from ..moves import Board, moved
from ..rules import THROW
from ..stakes import Cube
from ..state import Action, Move, Position
from . import doubling, match_chances
from .levels import hard, worth_for
from .network import shipped
from .racing import worth_judging


class BackgammonJudge(BotJudge):
    noise = 0.04

    def __init__(self) -> None:
        self.known: dict[Position, float] = {}

    def best(self, state: Position) -> Action | Roll:
        return hard(state) or THROW

    def chances(self, state: Position) -> tuple[float, float]:
        seat, stakes = state.turn, state.stakes
        if state.opening:
            first = match_chances.at_start(stakes) if stakes.length > 1 else 0.5
            return first, 1 - first
        if state.dice:
            own = self._with_best_move(state._replace(dice=tuple(sorted(state.dice))))
        elif state.is_doubled:
            own = 1 - doubling.after_every_throw(state).doubled
        else:
            own = match_chances.on_roll(doubling.outlook_before_roll(state, seat), seat, stakes)
        own = min(max(own, 0), 1)
        return (1 - own, own) if seat else (own, 1 - own)

    def cost(
        self, state: Position, played: Action | Roll, best: Action | Roll, fall: float
    ) -> float:
        if isinstance(played, tuple) and isinstance(best, tuple):
            # A move may give up wins for gammons. A whole game is two points, from -1 to 1.
            worth = worth_for(state.turn, state)
            lost = (worth(_after(state, best)) - worth(_after(state, played))) / 2
            return min(fall, lost * match_chances.swing(state.turn, state.stakes))
        prospects = doubling.after_every_throw(state)
        if state.is_doubled:
            return (
                prospects.taken if played is Cube.TAKE else prospects.passed
            ) - prospects.doubled
        gain = prospects.doubled - prospects.rolled
        return -gain if played is Cube.DOUBLE else gain

    def noise_at(self, state: Position, chance: float, cost: float) -> float:
        """An error in judging a game matters only as much as that game does."""
        return self.noise * match_chances.swing(state.turn, state.stakes)

    def _with_best_move(self, state: Position) -> float:
        """Looks no further than the move, since all 21 throws of every turn are judged."""
        if state not in self.known:
            outlooks = map(shipped().outlook, worth_judging((state.mine, state.theirs), state.dice))
            outlook = max(outlooks, key=match_chances.checker_play(state.turn, state.stakes))
            self.known[state] = match_chances.after_move(outlook, state.turn, state.stakes)
        return self.known[state]


def _after(state: Position, move: Move) -> Board:
    board = state.mine, state.theirs
    for origin, target in move:
        board = moved(board, origin, target)
    return board
