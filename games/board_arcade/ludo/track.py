"""The boards as numbers. Both the rules and the drawings are made from these."""

from dataclasses import dataclass
from functools import cached_property

PIECES = 4

YARD = -1
RETIRED = -2


@dataclass(frozen=True, eq=False)
class Track:
    """A ring with arms. Squares are numbered from arm 0's start; the lanes follow the ring.

    A piece's step counts from its own arm's start square.
    """

    arms: int
    arm_length: int
    skipped: int
    """The squares just before an arm's start, which its own pieces never reach."""
    lane_length: int
    safe_steps: tuple[int, ...]
    """The safe squares in each arm's share of the ring, counted from that arm's start."""

    @cached_property
    def ring(self) -> int:
        return self.arms * self.arm_length

    @cached_property
    def lane_start(self) -> int:
        return self.ring - self.skipped

    @cached_property
    def home(self) -> int:
        return self.lane_start + self.lane_length

    @property
    def square_count(self) -> int:
        return self.ring + self.arms * self.lane_length

    @cached_property
    def safe_squares(self) -> frozenset[int]:
        starts = range(0, self.ring, self.arm_length)
        return frozenset(start + step for start in starts for step in self.safe_steps)

    def route(self, arm: int) -> tuple[int, ...]:
        """The square under each step from the start square to the end of the lane."""
        start = arm * self.arm_length
        lane = self.ring + arm * self.lane_length
        ring = ((start + step) % self.ring for step in range(self.lane_start))
        return (*ring, *range(lane, lane + self.lane_length))

    def arms_of(self, seats: int, first: int = 0) -> tuple[int, ...]:
        """Each seat's arm. Two players sit opposite each other, and more side by side."""
        gap = self.arms // 2 if seats == 2 else 1
        return tuple((first + seat * gap) % self.arms for seat in range(seats))


LUDO = {arms: Track(arms, 13, skipped=1, lane_length=5, safe_steps=(0, 8)) for arms in (4, 6)}
PARCHIS = {
    arms: Track(arms, 17, skipped=4, lane_length=7, safe_steps=(0, 7, 12)) for arms in (4, 6)
}

PARCHIS_FIRST_EXIT = 5


def arm_count(seats: int) -> int:
    """How many arms the board has for so many players."""
    return 4 if seats <= 4 else 6


def printed_number(track: Track, square: int) -> int:
    """The number painted on a square of the Parchís ring."""
    return (square + PARCHIS_FIRST_EXIT - 1) % track.ring + 1
