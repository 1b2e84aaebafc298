"""Alpha-beta search, limited by the number of positions so that it always gives the same move."""

from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from board_arcade.engine.sharing import give_way

from ..cells import BOARD, IN_COLUMN
from ..rules import Grid
from .judging import LINE_SET, Holding, cells_of, holding, judge
from .tactics import safe_cells

WON = 10_000
"""A certain win scores at least this much, and more the sooner it comes."""

_UNBOUNDED = 2 * WON


class _OutOfPositions(Exception):
    pass


class Finding(NamedTuple):
    cell: int
    score: float
    """What the position is worth to the seat on turn."""
    is_complete: bool
    """Whether the search saw every line of play to its end."""


def search(state: Grid, positions: int) -> Finding:
    """The best cell of the deepest search that `positions` allow, and what it leads to.

    The seat on turn must have a safe cell, and none that wins at once.
    """
    own, rival = holding(state.own, state.filled), holding(state.rival, state.filled)
    tree = _Tree(positions)
    scores = []
    with suppress(_OutOfPositions):
        for depth in range(1, (BOARD ^ state.filled).bit_count() + 1):
            scores.append(tree.score(own, rival, depth, -_UNBOUNDED, _UNBOUNDED))
            if abs(scores[-1]) >= WON:
                break
    cell = tree.known[state.own + state.filled][-1]
    if tree.positions_left >= 0:
        return Finding(cell, scores[-1], is_complete=True)
    # A search flatters the seat that moves last in it, and the last two depths cancel that out.
    return Finding(cell, fmean(scores[-2:]), is_complete=False)


class _Tree:
    def __init__(self, positions: int) -> None:
        self.positions_left = positions
        # For each position: the depth searched, the least and most it is worth, and its best cell.
        self.known: dict[int, tuple[int, int, int, int]] = {}

    def score(self, own: Holding, rival: Holding, depth: int, alpha: int, beta: int) -> int:
        """The worth of a position to `own`, who is on turn and cannot win at once."""
        give_way()
        self.positions_left -= 1
        if self.positions_left < 0:
            raise _OutOfPositions
        filled = own[0] | rival[0]
        free = BOARD ^ filled
        if not free:
            return 0
        cells = safe_cells(filled, rival[1] & free)
        if not cells:
            return -WON - free.bit_count()
        # A forced move costs no depth, so a run of threats is followed to its end.
        if cells & (cells - 1):
            if depth == 0:
                return -judge(rival, own, free) if free.bit_count() % 2 else judge(own, rival, free)
            depth -= 1

        # No two positions have the same sum.
        key = own[0] + filled
        searched, least, most, best_cell = self.known.get(key, (-1, 0, 0, 0))
        if searched >= depth:
            if least >= beta or least == most:
                return least
            if most <= alpha:
                return most

        best = -_UNBOUNDED
        for _, cell, after in _likeliest_first(own, rival, cells, best_cell):
            score = -self.score(rival, after, depth, -beta, -max(alpha, best))
            if score > best:
                best, best_cell = score, cell
                if best >= beta:
                    break
        least = best if best > alpha else -_UNBOUNDED
        most = best if best < beta else _UNBOUNDED
        self.known[key] = depth, least, most, best_cell
        return best


def _likeliest_first(
    own: Holding, rival: Holding, cells: int, best_before: int
) -> list[tuple[int, int, Holding]]:
    """Each cell with its promise and what `own` then holds. Good moves first prune the most."""
    discs, threats, ones, twos = own
    _, _, rival_ones, rival_twos = rival
    choices = []
    for column in IN_COLUMN:
        if cell := cells & column:
            lines = LINE_SET[cell]
            threes = lines & twos & ~rival_ones
            spoiled = lines & rival_twos & ~ones
            promise = lines.bit_count() + 5 * threes.bit_count() + 2 * spoiled.bit_count()
            new_threats = cells_of(threes) if threes else 0
            after = discs | cell, threats | new_threats, ones | lines, twos | ones & lines
            choices.append((_UNBOUNDED if cell == best_before else promise, cell, after))
    choices.sort(reverse=True)
    return choices
