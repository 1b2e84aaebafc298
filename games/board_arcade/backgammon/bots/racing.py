"""How to play once nothing can be hit. A network is careless here when the result is certain."""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from operator import mul

from ..moves import THROWS, Board, plays
from ..state import BAR, CHECKERS, HOME, OFF, Counts, counts_of, is_race, pips, rearmost

# What a checker costs on each point: the pips and the quarters of the board between it and home,
# and much more in the rival's home board, where it could lose a backgammon.
COSTS = tuple(
    max(point - HOME, 0) + max(point - 1, 0) // HOME + 4 * max(point - (BAR - HOME - 1), 0)
    for point in range(BAR + 1)
)
SQUARES = tuple(point * point for point in range(BAR + 1))

FEW_CHECKERS = 4
NOBODY = counts_of([OFF] * CHECKERS)


def best_in_race(boards: Iterable[Board]) -> Board:
    return min(boards, key=_work_left)


def worth_judging(board: Board, dice: tuple[int, ...]) -> list[Board]:
    """The boards that the dice can lead to. In a race that is only the best of them."""
    boards = plays(board, dice)
    return [best_in_race(boards)] if is_race(*board) else list(boards)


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


def is_countable(board: Board) -> bool:
    """Whether both seats are bearing off their last few checkers, where players count the odds."""
    mine, theirs = board
    is_late = min(mine[OFF], theirs[OFF]) >= CHECKERS - FEW_CHECKERS
    return is_late and max(rearmost(mine), rearmost(theirs)) <= HOME


def counted_chance(board: Board) -> float:
    """The chance of the seat that has just moved, which has to need fewer throws than its rival."""
    mine, theirs = map(_throws_needed, board)
    return sum(chance * sum(theirs[throws + 1 :]) for throws, chance in enumerate(mine))


@cache
def _throws_needed(counts: Counts) -> list[float]:
    """The chance that bearing off takes no throw, one throw, two and so on."""
    if counts[OFF] == CHECKERS:
        return [1.0]
    later = [_throws_needed(best_in_race(plays((counts, NOBODY), dice))[0]) for dice in THROWS]
    ways = [len(set(dice)) / 36 for dice in THROWS]
    return [0.0, *(sum(map(mul, each, ways)) for each in zip_longest(*later, fillvalue=0.0))]
