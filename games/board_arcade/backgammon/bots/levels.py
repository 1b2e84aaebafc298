"""The three strengths. Each gives the same action whenever it meets the same position."""

from collections.abc import Callable
from hashlib import blake2b
from math import fsum

from ..moves import THROWS, Board, plays
from ..stakes import Cube
from ..state import BAR, Action, Move, Position, is_race, score
from . import doubling
from .match_chances import checker_play, swing
from .network import shipped
from .racing import best_in_race, worth_judging

# The most by which a level misjudges one move against another, in points of score.
EASY_BLUR = 0.6
NORMAL_BLUR = 0.2
# How wide a range its guess at the chance of a win has, when it thinks about the cube.
EASY_CUBE_BLUR = 0.3
NORMAL_CUBE_BLUR = 0.1

CANDIDATES = 3
MARGIN = 0.06
"""A board that the network puts further than this behind the best is not looked into."""
CUBE_MARGIN = 0.1
"""Nor is a double that would give away more than this share of what the game is worth."""
BUDGET = 1600
"""The most replies that are judged for one move."""

Worth = Callable[[Board], float]
"""The equity of a board for the seat that has just moved."""


def easy(state: Position) -> Action | None:
    """Hits whenever it can, as beginners do, and judges poorly. None stands for rolling."""
    if not state.dice:
        return _guess_at_cube(state, EASY_CUBE_BLUR)

    def choose(boards: list[Board]) -> Board:
        hits = [board for board in boards if board[1][BAR] > state.theirs[BAR]]
        return _roughly_best(state, hits or boards, EASY_BLUR)

    return _move(state, choose)


def normal(state: Position) -> Action | None:
    """Does not look ahead, and cannot tell close moves apart."""
    if not state.dice:
        return _guess_at_cube(state, NORMAL_CUBE_BLUR)
    return _move(state, lambda boards: _roughly_best(state, boards, NORMAL_BLUR))


def hard(state: Position) -> Action | None:
    if state.dice:
        return _move(state, lambda boards: best_after_replies(state, boards))
    # Near the end of a race, a double may be right only because there will be no later chance.
    if not (state.is_doubled or is_race(*state.counts)):
        glance = doubling.at_a_glance(state)
        if (glance.rolled - glance.taken) / swing(state.turn, state.stakes) > CUBE_MARGIN:
            return None
    return doubling.after_every_throw(state).best(state)


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


def worth_for(seat: int, state: Position) -> Worth:
    outlook, equity = shipped().outlook, checker_play(seat, state.stakes)
    return lambda board: equity(outlook(board))


def _guess_at_cube(state: Position, blur: float) -> Cube | None:
    return doubling.at_a_glance(state, blur * (_noise(state.counts) - 0.5)).best(state)


def _move(state: Position, choose: Callable[[list[Board]], Board]) -> Move:
    """Takes a win or plays a race, as every level does, and leaves other moves to `choose`."""
    moves = plays((state.mine, state.theirs), state.dice)
    if len(moves) == 1 or is_race(*state.counts) or any(score(*board) for board in moves):
        return moves[best_in_race(moves)]
    return moves[choose(list(moves))]


def _roughly_best(state: Position, boards: list[Board], blur: float) -> Board:
    worth = worth_for(state.turn, state)
    return max(boards, key=lambda board: worth(board) + blur * _noise(board))


def _noise(board: Board) -> float:
    """A random-looking number from 0 to 1, which is always the same for one board."""
    return blake2b(b"".join(board), digest_size=1).digest()[0] / 255


def best_after_replies(state: Position, boards: list[Board]) -> Board:
    """Settles a close choice by trying the rival's best reply to every throw."""
    worth, to_rival = worth_for(state.turn, state), worth_for(1 - state.turn, state)
    equities = {board: worth(board) for board in boards}
    ranked = sorted(boards, key=equities.__getitem__, reverse=True)[:CANDIDATES]
    close = [board for board in ranked if equities[board] >= equities[ranked[0]] - MARGIN]
    replies = _affordable_replies(close) if len(close) > 1 else {}
    if len(replies) < 2:
        return ranked[0]
    return min(replies, key=lambda board: _rival_equity(to_rival, replies[board]))


def _affordable_replies(boards: list[Board]) -> dict[Board, list[list[Board]]]:
    """Where the rival can go with each throw, for as many of `boards` as the budget allows."""
    replies, left = {}, BUDGET
    for board in boards:
        found = [worth_judging((board[1], board[0]), dice) for dice in THROWS]
        left -= sum(map(len, found))
        if left < 0:
            break
        replies[board] = found
    return replies


def _rival_equity(worth: Worth, replies: list[list[Board]]) -> float:
    """The rival's best equity, summed over 36 throws."""
    return fsum(
        max(map(worth, choices)) * len(set(dice))
        for dice, choices in zip(THROWS, replies, strict=True)
    )
