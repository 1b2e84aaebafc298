"""What the network sees of a board on which the first seat has just moved.

`features` gives a small number for each of several measures, and `RAMPS` cuts these into inputs.
Sets of points are the bits of an integer, numbered from the side of the seat that they describe.
"""

from functools import cache, lru_cache
from itertools import combinations, pairwise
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
)
CUTS = (
    *SIDE_CUTS,
    *SIDE_CUTS,
    (0, 40, 60, 75, 85, 92, 98, 104, 110, 116, 123, 133, 148, 168, 200),  # the lead in pips
    (0, 1, 4, 8, 14, 25),  # how far the rearmost checkers are from passing each other
    (0, 4, 12, 22, 36),  # throws that hit a blot
    (0, 4, 12, 22, 36),  # throws that hit one which is far advanced
    (0, 1, 3),  # the rival's blots within one die
    *[(0, 6, 14, 24, 36)] * 2,  # throws that each side's rearmost checker cannot run with
)


class Ramp(NamedTuple):
    """An input that is 0 until a measure passes `low`, and rises with it until `high`."""

    measure: int
    low: int
    high: int


RAMPS = tuple(Ramp(measure, *cut) for measure, cuts in enumerate(CUTS) for cut in pairwise(cuts))


class Side(NamedTuple):
    """What can be known of one seat's checkers without looking at the other's."""

    measures: bytes
    pips: int
    rearmost: int
    occupied: int
    held_for_rival: int
    blots_for_rival: int


def features(board: Board) -> bytes:
    me, rival = _side(board[0]), _side(board[1])
    shots, costly_shots = _shots(
        rival.occupied, board[1][BAR], me.blots_for_rival, me.held_for_rival
    )
    near = me.occupied >> 1 | me.occupied >> 2 | me.occupied >> 3
    together = (
        max(-MOST_LEAD, min(rival.pips - me.pips, MOST_LEAD)) + MOST_LEAD,
        max(me.rearmost + rival.rearmost - BAR, 0),
        shots,
        costly_shots,
        ((near | near >> 3) & rival.blots_for_rival).bit_count(),
        _stopped(rival.held_for_rival << 12 >> me.rearmost & 0xFFF),
        _stopped(me.held_for_rival << 12 >> rival.rearmost & 0xFFF),
    )
    return me.measures + rival.measures + bytes(together)


@lru_cache(maxsize=2048)
def _side(counts: Counts) -> Side:
    occupied, held = counts.translate(ANY), counts.translate(SEVERAL)
    last, total = rearmost(counts), pips(counts)
    measures = (
        held.count(b"1", 1, HOME + 1),
        max(map(len, held[1:BAR].split(b"0"))),
        last,
        sum(counts[BAR - HOME :]),
        total // 4,
        (pips(counts[HOME:]) + 3) // 4,
    )
    # Read as binary, the lowest point is the highest bit, which is how the rival numbers it.
    held_for_rival = int(held, 2) & POINTS
    blots_for_rival = int(occupied, 2) & POINTS ^ held_for_rival
    return Side(
        counts + bytes(measures),
        total,
        last,
        int(occupied[::-1], 2),
        held_for_rival,
        blots_for_rival,
    )


def _shots(shooters: int, on_bar: int, blots: int, blocks: int) -> tuple[int, int]:
    """How many of the 36 throws can hit a blot, and how many one in the shooter's far half."""
    if not blots or blots & -blots > shooters:
        return 0, 0
    free = ~blocks
    first = 1 << BAR if on_bar else shooters
    landings = [first >> die & free for die in range(7)]
    # The checkers that can use the second die, once the first has been played.
    movers = [(landed | shooters) if landed and on_bar < 2 else 0 for landed in landings]
    shots = costly = 0
    for low, high in PAIRS:
        reach = landings[low] | landings[high] | movers[low] >> high | movers[high] >> low
        if hit := reach & blots:
            shots += 2
            costly += 2 * (hit >= 1 << 13)
    for die in FACES:
        if reach := landings[die]:
            for _ in range(4 - (on_bar or 1)):
                reach |= (reach | shooters) >> die & free
            if hit := reach & blots:
                shots += 1
                costly += hit >= 1 << 13
    return shots, costly


@cache
def _stopped(blocks: int) -> int:
    """How many throws a checker cannot play both dice of. Bit 11 is the point in front of it."""
    blocked = [blocks >> 12 - distance & 1 for distance in range(13)]
    return sum(
        blocked[first + second] or (blocked[first] and blocked[second])
        for first in FACES
        for second in FACES
    )
