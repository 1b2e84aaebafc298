"""How to play once nothing can be hit. A network is careless here when the result is certain."""

from collections.abc import Iterable
from operator import mul

from ..moves import Board
from ..state import BAR, HOME, OFF, pips

# What a checker costs on each point: the pips and the quarters of the board between it and home,
# and much more in the rival's home board, where it could lose a backgammon.
COSTS = tuple(
    max(point - HOME, 0) + max(point - 1, 0) // HOME + 4 * max(point - (BAR - HOME - 1), 0)
    for point in range(BAR + 1)
)
SQUARES = tuple(point * point for point in range(BAR + 1))


def best_in_race(boards: Iterable[Board]) -> Board:
    return min(boards, key=_work_left)


def _work_left(board: Board) -> tuple[int, ...]:
    """Ranks a board: first by coming home without waste, then by bearing off, then by spread."""
    mine = board[0]
    home = mine[1 : HOME + 1]
    return (
        sum(map(mul, mine, COSTS)),
        -mine[OFF],
        pips(mine),
        sum(map(mul, home, home)),
        sum(map(mul, mine, SQUARES)),
    )
