"""How good a position looks without searching further."""

from functools import lru_cache

from ..cells import BOARD, CENTRE, IN_COLUMN, IN_ROW, LINES, each, threats

Holding = tuple[int, int, int, int]
"""One player's discs, their threats, the lines where they have a disc, and those where they have
two. A set of lines is an integer with a bit for each of `LINES`."""

LINE_SET = {
    cell: sum(1 << n for n, line in enumerate(LINES) if line & cell) for cell in each(BOARD)
}

# As people count them, from 1. Nobody has to wait for a cell of the bottom row.
ODD_ROWS = IN_ROW[2] | IN_ROW[4]
EVEN_ROWS = IN_ROW[1] | IN_ROW[3] | IN_ROW[5]

ODD_LINES, EVEN_LINES = (
    sum(1 << n for n, line in enumerate(LINES) if line & rows == line)
    for rows in (ODD_ROWS, EVEN_ROWS)
)

# What each thing is worth. A pair is two discs in a line where the rival has none.
LINE, CENTRE_DISC, PAIR, PAIR_IN_OWN_ROW = 3, 4, 2, 8
THREAT, USEFUL_THREAT, ENDGAME = 4, 10, 60


def holding(discs: int, filled: int) -> Holding:
    ones = twos = 0
    for cell in each(discs):
        twos |= ones & LINE_SET[cell]
        ones |= LINE_SET[cell]
    return discs, threats(discs, filled), ones, twos


@lru_cache(maxsize=4096)
def cells_of(line_set: int) -> int:
    cells = 0
    for bit in each(line_set):
        cells |= LINES[bit.bit_length() - 1]
    return cells


def judge(first: Holding, second: Holding, free: int) -> int:
    """The lead of the player who moved first.

    When the board fills up, that player tends to get the odd rows, and the other the even ones.
    """
    return (
        _promise(first, second, ODD_LINES)
        - _promise(second, first, EVEN_LINES)
        + _judge_threats(first[1] & free, second[1] & free)
    )


def _promise(own: Holding, rival: Holding, lines_in_own_rows: int) -> int:
    discs, _, ones, twos = own
    pairs = twos & ~rival[2]
    return (
        LINE * ones.bit_count()
        + CENTRE_DISC * (discs & IN_COLUMN[CENTRE]).bit_count()
        + PAIR * pairs.bit_count()
        + PAIR_IN_OWN_ROW * (pairs & lines_in_own_rows).bit_count()
    )


@lru_cache(maxsize=4096)
def _judge_threats(first: int, second: int) -> int:
    # A threat straight above one of the rival's is never reached.
    first, second = first & ~(second << 1), second & ~(first << 1)
    return (
        THREAT * (first.bit_count() - second.bit_count())
        + USEFUL_THREAT * ((first & ODD_ROWS).bit_count() - (second & ~IN_ROW[0]).bit_count())
        + ENDGAME * _endgame_winner(first, second)
    )


def _endgame_winner(first: int, second: int) -> int:
    """Who is likely to win if no new threat arises: 1 for the first player, -1, or 0 for neither.

    Nobody wants to play under a rival's threat, so the number of other cells decides who must.
    A column whose lowest threat is in an odd row changes that number from even to odd.
    """
    lead = shared = 0
    for column in IN_COLUMN:
        decisive = (first & ODD_ROWS | second & (ODD_ROWS | EVEN_ROWS)) & column
        lowest = decisive & -decisive & ODD_ROWS
        if lowest & first & second:
            shared += 1
        elif lowest:
            lead += 1 if lowest & first else -1
    if lead > 0 or (lead == 0 and shared % 2):
        return 1
    if lead < -1 or shared or (second & EVEN_ROWS):
        return -1
    return 0
