"""The three strengths. Each gives the same move whenever it meets the same position."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import combinations_with_replacement
from math import fsum

from board_arcade.engine.contract.rules import FACES

from ..moves import Board, dice_of, plays
from ..state import BAR, Move, Position, is_race, score
from .network import Network, shipped
from .racing import best_in_race

# The most by which a level misjudges one move against another, in points of score.
EASY_BLUR = 0.6
NORMAL_BLUR = 0.2

THROWS = [dice_of(*faces) for faces in combinations_with_replacement(FACES, 2)]

CANDIDATES = 3
MARGIN = 0.06
"""A board that the network puts further than this behind the best is not looked into."""
BUDGET = 1600
"""The most replies that are judged for one move."""


def easy(state: Position) -> Move:
    """Hits whenever it can, as beginners do, and judges moves poorly."""

    def choose(boards: list[Board]) -> Board:
        hits = [board for board in boards if board[1][BAR] > state.theirs[BAR]]
        return _roughly_best(hits or boards, EASY_BLUR)

    return _move(state, choose)


def normal(state: Position) -> Move:
    """Does not look ahead, and cannot tell close moves apart."""
    return _move(state, lambda boards: _roughly_best(boards, NORMAL_BLUR))


def hard(state: Position) -> Move:
    return _move(state, lambda boards: best_after_replies(shipped(), boards))


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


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


def best_after_replies(network: Network, boards: list[Board]) -> Board:
    """Settles a close choice by trying the rival's best reply to every throw."""
    equities = {board: network.equity(board) for board in boards}
    ranked = sorted(boards, key=equities.__getitem__, reverse=True)[:CANDIDATES]
    close = [board for board in ranked if equities[board] >= equities[ranked[0]] - MARGIN]
    replies = _affordable_replies(close) if len(close) > 1 else {}
    if len(replies) < 2:
        return ranked[0]
    return min(replies, key=lambda board: _rival_equity(network, replies[board]))


def _affordable_replies(boards: list[Board]) -> dict[Board, list[list[Board]]]:
    """Where the rival can go with each throw, for as many of `boards` as the budget allows."""
    replies, left = {}, BUDGET
    for board in boards:
        found = [list(plays((board[1], board[0]), dice)) for dice in THROWS]
        if is_race(*board):
            found = [[best_in_race(choices)] for choices in found]
        left -= sum(map(len, found))
        if left < 0:
            break
        replies[board] = found
    return replies


def _rival_equity(network: Network, replies: list[list[Board]]) -> float:
    """The rival's best equity, summed over 36 throws. All but a double can fall in two ways."""
    return fsum(
        max(map(network.equity, choices)) * len(set(dice))
        for dice, choices in zip(THROWS, replies, strict=True)
    )
