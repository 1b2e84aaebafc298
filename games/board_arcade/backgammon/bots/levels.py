"""The three strengths. Each gives the same move whenever it meets the same position."""

from collections.abc import Callable
from hashlib import blake2b
from random import Random

from ..moves import Board, plays
from ..rules import BackgammonRules
from ..state import BAR, Move, Position, is_race, score
from .lookahead import best_after_replies
from .network import shipped
from .racing import best_in_race

# The most by which a level misjudges one move against another, in points of score.
EASY_BLUR = 0.6
NORMAL_BLUR = 0.2


def easy(rules: BackgammonRules, state: Position) -> Move:
    """Hits whenever it can, as beginners do, and judges moves poorly."""

    def choose(boards: list[Board]) -> Board:
        hits = [board for board in boards if board[1][BAR] > state.theirs[BAR]]
        return _roughly_best(hits or boards, EASY_BLUR)

    return _move(state, choose)


def normal(rules: BackgammonRules, state: Position) -> Move:
    """Does not look ahead, and cannot tell close moves apart."""
    return _move(state, lambda boards: _roughly_best(boards, NORMAL_BLUR))


def hard(rules: BackgammonRules, state: Position) -> Move:
    return _move(state, lambda boards: best_after_replies(shipped(), boards))


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


def random_move(rules: BackgammonRules, state: Position, chance: Random) -> Move:
    """The baseline that the levels are measured against."""
    return chance.choice(rules.moves(state))


def _move(state: Position, choose: Callable[[list[Board]], Board]) -> Move:
    """Takes a win or plays a race, as every level does, and leaves other moves to `choose`."""
    moves = plays((state.mine, state.theirs), state.dice)
    if len(moves) == 1 or is_race(*state.counts) or any(score(*board) for board in moves):
        return moves[best_in_race(moves)]
    return moves[choose(list(moves))]


def _roughly_best(boards: list[Board], blur: float) -> Board:
    return max(boards, key=lambda board: shipped().equity(board) + blur * _noise(board))


def _noise(board: Board) -> float:
    """A random-looking number from 0 to 1, which is always the same for one board."""
    return blake2b(b"".join(board), digest_size=1).digest()[0] / 255
