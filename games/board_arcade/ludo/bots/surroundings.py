"""What a piece means to rivals on each square of the ring: a threat, a follower or a target.

A ring of small counts is packed into one integer, so that one addition covers all its squares.
"""

from functools import cache, lru_cache

from ..track import YARD, Track

SIGHT = 14
"""The furthest that a 6 and another roll can go."""

# The counts that each square has, in this order.
COUNTS = 11
(
    CLOSE_BEHIND,
    BEHIND,
    TWO_ROLLS_BEHIND,
    THREE_ROLLS_BEHIND,
    STILL_TO_PASS,
    WAITING_BEHIND,
    WAITING_AHEAD,
    CLOSE_AHEAD,
    AHEAD,
    TWO_ROLLS_AHEAD,
    PREY,
) = range(COUNTS)
BY_DISTANCE = (
    dict.fromkeys(range(0, 4), CLOSE_BEHIND)
    | dict.fromkeys(range(4, 7), BEHIND)
    | dict.fromkeys(range(7, 13), TWO_ROLLS_BEHIND)
    | dict.fromkeys(range(13, 21), THREE_ROLLS_BEHIND)
    | {-gap: CLOSE_AHEAD for gap in range(1, 4)}
    | {-gap: AHEAD for gap in range(4, 7)}
    | {-gap: TWO_ROLLS_AHEAD for gap in range(7, 13)}
)


@cache
def presence(track: Track, start: int, step: int) -> int:
    """What a piece on `step`, whose lap begins on the square `start`, adds to each square."""
    counts = bytearray(COUNTS * track.ring)

    def add(at: int, count: int, amount: int = 1) -> None:
        counts[(start + at) % track.ring * COUNTS + count] += amount

    for at in range(step + 1, track.lane_start):
        add(at, STILL_TO_PASS)
    if step == YARD:
        for gap in range(7):
            add(gap, WAITING_BEHIND)
            add(-1 - gap, WAITING_AHEAD)
        return int.from_bytes(counts, "little")
    for gap, count in BY_DISTANCE.items():
        if step + gap < track.lane_start:
            add(step + gap, count)
    if step % track.arm_length not in track.safe_steps:
        for gap in range(1, 7):
            add(step - gap, PREY, 1 + 8 * step // track.lane_start)
    return int.from_bytes(counts, "little")


@lru_cache(maxsize=20_000)
def reach(track: Track, start: int, step: int, rolls: tuple[int, ...], room: int) -> int:
    """A byte for each square: how many of 36 pairs of rolls would land the piece there.

    `rolls` are the distances that it can be moved, with that of a 6 last, and `room` is how far it
    can go before a wall. From the yard, only Ludo's 6 leaves a roll with which to move on.
    """
    if step == YARD:
        landings = [(gap, 1) for gap in rolls if len(rolls) == 6]
    else:
        landings = [(gap, 6) for gap in rolls] + [(rolls[-1] + gap, 1) for gap in rolls]
    at = max(step, 0)
    return sum(
        ways << 8 * ((start + at + gap) % track.ring)
        for gap, ways in landings
        if gap <= room and at + gap < track.lane_start
    )
