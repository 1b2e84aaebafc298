"""Settles a close choice by trying the rival's best reply to every throw."""

from itertools import combinations_with_replacement
from math import fsum

from board_arcade.engine.contract.rules import FACES

from ..moves import Board, dice_of, plays
from ..state import is_race
from .network import Network
from .racing import best_in_race

THROWS = [dice_of(*faces) for faces in combinations_with_replacement(FACES, 2)]

CANDIDATES = 3
MARGIN = 0.06
"""A board that the network puts further than this behind the best is not looked into."""
BUDGET = 1600
"""The most replies that are judged for one move."""


def best_after_replies(network: Network, boards: list[Board]) -> Board:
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
