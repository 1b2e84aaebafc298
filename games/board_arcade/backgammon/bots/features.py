"""What the network sees of a board on which the first seat has just moved.

`features` gives a small number for each of several measures, and `CUTS` makes inputs of these.
Sets of points are the bits of an integer, numbered from the side of the seat that they describe.
"""

from functools import cache, lru_cache
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from board_arcade.engine.contract.rules import FACES

from ..moves import Board
from ..state import BAR, HOME, Counts, pips, rearmost

PAIRS = tuple(combinations(FACES, 2))
MOST_LEAD = 100

# Tables for `bytes.translate`, which turn each count into a binary digit.
ANY = b"0" + b"1" * 255
SEVERAL = b"00" + b"1" * 254
POINTS = (1 << BAR) - 2
FAR_HALF = (1 << 13) - 1

# Where each measure is cut, in the order of `features`.
SIDE_CUTS = (
    (0, 1, 4, 8, 12, 15),  # borne off
    *[(0, 1, 2, 3, 6, 15)] * 6,
    *[(0, 1, 2, 3, 9)] * 18,
    (0, 1, 2, 6),  # on the bar
    (0, 1, 2, 3, 4, 5, 6),  # home points
    (1, 2, 3, 4, 5, 6),  # the longest row of points
    (0, 6, 12, 18, 25),  # the rearmost checker
    (0, 1, 2, 4, 10),  # checkers in the rival's home board
    (0, 10, 20, 30, 45, 70),  # pips, in fours
    (0, 2, 5, 10, 20, 50),  # pips to bring every checker home, in fours
    (0, 6, 14, 24, 36),  # throws that a rival could not run with, at worst, after being hit
    (0, 2, 4, 7, 13),  # how far the foremost point in the rival's half has come
    (0, 3, 8, 16, 40),  # spare pips outside both home boards, in fours
)
CUTS = (
    *SIDE_CUTS,
    *SIDE_CUTS,
    (0, 40, 60, 75, 85, 92, 98, 104, 110, 116, 123, 133, 148, 168, 200),  # the lead in pips
    (0, 1, 4, 8, 14, 25),  # how far the rearmost checkers are from passing each other
    (0, 4, 12, 22, 36),  # throws that hit a blot
    (0, 8, 24, 48, 90, 200),  # the pips that those throws take away, in fours
    (0, 40, 65, 80, 90, 100, 110, 120, 135, 160, 200),  # the lead, for the length of the race
    (0, 1, 3),  # the rival's blots within one die
    *[(0, 6, 14, 24, 36)] * 2,  # throws that each side's rearmost checker cannot run with
)


class Side(NamedTuple):
    """What can be known of one seat's checkers without looking at the other's."""

    measures: bytes
    pips: int
    effort: int
    """The pips, and those that will be wasted in bearing off."""
    rearmost: int
    occupied: int
    held_for_rival: int
    blots_for_rival: int


def features(board: Board) -> bytes:
    me, rival = _side(board[0]), _side(board[1])
    shots, pips_at_risk = _shots(
        rival.occupied, board[1][BAR], me.blots_for_rival, me.held_for_rival
    )
    near = me.occupied >> 1 | me.occupied >> 2 | me.occupied >> 3
    together = (
        _lead(rival.pips - me.pips),
        max(me.rearmost + rival.rearmost - BAR, 0),
        shots,
        pips_at_risk // 4,
        # The luck of a race grows with the square root of its length.
        _lead(240 * (rival.effort - me.effort - 4) // isqrt(64 * (me.effort + rival.effort) + 1)),
        ((near | near >> 3) & rival.blots_for_rival).bit_count(),
        _stopped(rival.held_for_rival << 12 >> me.rearmost & 0xFFF),
        _stopped(me.held_for_rival << 12 >> rival.rearmost & 0xFFF),
    )
    return me.measures + rival.measures + bytes(together)


def _lead(lead: int) -> int:
    return max(-MOST_LEAD, min(lead, MOST_LEAD)) + MOST_LEAD


@lru_cache(maxsize=2048)
def _side(counts: Counts) -> Side:
    occupied, held = counts.translate(ANY), counts.translate(SEVERAL)
    last, total = rearmost(counts), pips(counts)
    # Read as binary, the lowest point is the highest bit, which is how the rival numbers it.
    held_for_rival = int(held, 2) & POINTS
    blots_for_rival = int(occupied, 2) & POINTS ^ held_for_rival
    measures = (
        held.count(b"1", 1, HOME + 1),
        max(map(len, held[1:BAR].split(b"0"))),
        last,
        sum(counts[BAR - HOME :]),
        total // 4,
        (pips(counts[HOME:]) + 3) // 4,
        _containment(held_for_rival >> 12),
        (held_for_rival & FAR_HALF).bit_length(),
        pips(counts[HOME : BAR - HOME - 1]) // 4,
    )
    return Side(
        counts + bytes(measures),
        total,
        total + 2 * counts[1] + counts[2] + counts[3] // 2,
        last,
        int(occupied[::-1], 2),
        held_for_rival,
        blots_for_rival,
    )


@cache
def _containment(blocks: int) -> int:
    """The most throws that `blocks` stop, for a checker on any of the last eight points."""
    return max(_stopped(blocks << ahead & 0xFFF) for ahead in range(8))


def _shots(shooters: int, on_bar: int, blots: int, blocks: int) -> tuple[int, int]:
    """How many of the 36 throws can hit a blot, and the pips that they take away in all."""
    if not blots or blots & -blots > shooters:
        return 0, 0
    free = ~blocks
    first = 1 << BAR if on_bar else shooters
    landings = [first >> die & free for die in range(7)]
    # The checkers that can use the second die, once the first has been played.
    movers = [(landed | shooters) if landed and on_bar < 2 else 0 for landed in landings]
    shots = lost = 0
    for low, high in PAIRS:
        reach = landings[low] | landings[high] | movers[low] >> high | movers[high] >> low
        if hit := reach & blots:
            shots += 2
            lost += 2 * hit.bit_length() - 2
    for die in FACES:
        if reach := landings[die]:
            for _ in range(4 - (on_bar or 1)):
                reach |= (reach | shooters) >> die & free
            if hit := reach & blots:
                shots += 1
                lost += hit.bit_length() - 1
    return shots, lost


@cache
def _stopped(blocks: int) -> int:
    """How many throws a checker cannot play both dice of. Bit 11 is the point in front of it."""
    blocked = [blocks >> 12 - distance & 1 for distance in range(13)]
    return sum(
        blocked[first + second] or (blocked[first] and blocked[second])
        for first in FACES
        for second in FACES
    )
