"""The twelve boxes, and what five dice score in each."""

from functools import cache

DICE = 5
THROWS = 3
BOXES = (
    *("ones", "twos", "threes", "fours", "fives", "sixes"),
    *("full-house", "four-alike", "low-straight", "high-straight", "choice", "five-alike"),
)

Faces = tuple[int, ...]
"""In ascending order."""


@cache
def scores_of(dice: Faces) -> tuple[int, ...]:
    """What the dice would score in each box."""
    counts = sorted(map(dice.count, set(dice)))
    return (
        *(face * dice.count(face) for face in range(1, 7)),
        sum(dice) if counts == [2, 3] else 0,
        4 * dice[2] if counts[-1] >= 4 else 0,
        30 if dice == (1, 2, 3, 4, 5) else 0,
        30 if dice == (2, 3, 4, 5, 6) else 0,
        sum(dice),
        50 if counts == [5] else 0,
    )
