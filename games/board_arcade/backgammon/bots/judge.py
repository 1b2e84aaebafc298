"""Estimates each seat's chance with the network of the bots."""

from board_arcade.engine.contract.judge import BotJudge

from ..moves import Board, moved, plays
from ..state import Move, Position, is_race
from .levels import hard
from .network import shipped
from .racing import best_in_race


class BackgammonJudge(BotJudge):
    noise = 0.04

    def __init__(self) -> None:
        self.known: dict[tuple[Board, tuple[int, ...]], float] = {}

    def best(self, state: Position) -> Move:
        return hard(state)

    def chances(self, state: Position) -> tuple[float, float]:
        if state.opening:
            return 0.5, 0.5
        if state.dice:
            own = self._with_best_move((state.mine, state.theirs), tuple(sorted(state.dice)))
        else:
            own = 1 - shipped().chance((state.theirs, state.mine))
        return (1 - own, own) if state.turn else (own, 1 - own)

    def cost_limit(self, state: Position, played: Move, best: Move) -> float:
        """A move may give up wins for gammons. A whole win is two points, from -1 to 1."""
        equity = shipped().equity
        return (equity(_after(state, best)) - equity(_after(state, played))) / 2

    def _with_best_move(self, board: Board, dice: tuple[int, ...]) -> float:
        """Looks no further than the move, since all 21 throws of every turn are judged."""
        if (board, dice) not in self.known:
            boards = plays(board, dice)
            best = best_in_race(boards) if is_race(*board) else max(boards, key=shipped().equity)
            self.known[board, dice] = shipped().chance(best)
        return self.known[board, dice]


def _after(state: Position, move: Move) -> Board:
    board = state.mine, state.theirs
    for origin, target in move:
        board = moved(board, origin, target)
    return board
