"""The two cross boards as numbers. Both the rules and the drawings are made from these."""

from dataclasses import dataclass
from functools import cached_property

ARMS = 4
PIECES = 4

YARD = -1
RETIRED = -2


@dataclass(frozen=True)
class Track:
    """A ring with four arms. Squares are numbered from arm 0's start; the lanes follow the ring.

    A piece's step counts from its own arm's start square.
    """

    ring: int
    lane_start: int
    home: int
    safe_steps: tuple[int, ...]
    """The safe squares in each quarter of the ring, counted from that arm's start."""

    @property
    def arm_length(self) -> int:
        return self.ring // ARMS

    @property
    def lane_length(self) -> int:
        return self.home - self.lane_start

    @property
    def square_count(self) -> int:
        return self.ring + ARMS * self.lane_length

    @cached_property
    def safe_squares(self) -> frozenset[int]:
        return frozenset(self.route(arm)[step] for arm in range(ARMS) for step in self.safe_steps)

    def route(self, arm: int) -> tuple[int, ...]:
        """The square under each step from the start square to the end of the lane."""
        start = arm * self.arm_length
        lane = self.ring + arm * self.lane_length
        ring = ((start + step) % self.ring for step in range(self.lane_start))
        return (*ring, *range(lane, lane + self.lane_length))


LUDO = Track(ring=52, lane_start=51, home=56, safe_steps=(0, 8))
PARCHIS = Track(ring=68, lane_start=64, home=71, safe_steps=(0, 7, 12))

PARCHIS_FIRST_EXIT = 5


def printed_number(square: int) -> int:
    """The number painted on a square of the Parchís ring."""
    return (square + PARCHIS_FIRST_EXIT - 1) % PARCHIS.ring + 1


def arms_for(seats: int, first: int = 0) -> tuple[int, ...]:
    """Each seat's arm. Two players sit opposite each other."""
    gap = 2 if seats == 2 else 1
    return tuple((first + seat * gap) % ARMS for seat in range(seats))
