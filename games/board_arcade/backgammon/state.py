"""A position, a move and what can happen. Each seat counts the points from its own side."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from .stakes import SINGLE_GAME, Cube, Stakes

OFF = 0
HOME = 6
"""The highest point of the home board."""
BAR = 25
"""A seat's point p is its rival's `BAR - p`."""
CHECKERS = 15

Counts = bytes
"""How many checkers one seat has on each point, from `OFF` to `BAR`."""

Move = tuple[tuple[int, int], ...]
"""A whole turn: a (from, to) for each die played, in a legal order."""

Action = Move | Cube


@dataclass(frozen=True)
class GameWon:
    """The end of one game, which may or may not be the end of the match."""

    seat: int
    times: int
    """1, or 2 for a gammon, or 3 for a backgammon."""
    stakes: Stakes
    """What it was played for."""
    counts: tuple[Counts, Counts]

    @property
    def points(self) -> int:
        return self.times * self.stakes.cube


class Position(NamedTuple):
    turn: int
    counts: tuple[Counts, Counts]
    dice: tuple[int, ...] = ()
    """The dice still to play, with four for a double. Empty before the throw."""
    opening: bool = False
    """Whether the throw that decides who begins is still due."""
    stakes: Stakes = SINGLE_GAME
    is_doubled: bool = False
    """Whether the seat on turn has to take or pass."""
    last_game: GameWon | None = None
    """The game that has just ended, until the next one's first throw."""

    @property
    def mine(self) -> Counts:
        return self.counts[self.turn]

    @property
    def theirs(self) -> Counts:
        return self.counts[1 - self.turn]


@dataclass(frozen=True)
class Hop:
    """One checker moved by one die, on the points of the seat that moves it."""

    origin: int
    target: int
    die: int
    hits: bool


@dataclass(frozen=True)
class Opened:
    """The opening throw. `seat` threw the higher die, and is None after a tie."""

    seat: int | None


@dataclass(frozen=True)
class Blocked:
    """The dice that could not be played: the whole throw, or what a move left of it."""

    dice: tuple[int, ...]


Event = Hop | Opened | Blocked


def counts_of(points: Iterable[int]) -> Counts:
    counts = bytearray(BAR + 1)
    for point in points:
        counts[point] += 1
    return bytes(counts)


def points_of(counts: Counts) -> list[int]:
    """Each checker's point, from the lowest."""
    return [point for point, count in enumerate(counts) for _ in range(count)]


def pips(counts: Counts) -> int:
    """How far the checkers have to go in all."""
    return sum(map(mul, counts, range(BAR + 1)))


def rearmost(counts: Counts) -> int:
    """The highest point with a checker on it."""
    return len(counts.rstrip(b"\0")) - 1


def is_race(mine: Counts, theirs: Counts) -> bool:
    """Whether the two sides have passed each other, so that nothing can be hit or blocked."""
    return rearmost(mine) + rearmost(theirs) < BAR


def score(winner: Counts, loser: Counts) -> int:
    """1, or 2 for a gammon, or 3 for a backgammon. 0 while `winner` still has checkers to move."""
    if winner[OFF] < CHECKERS:
        return 0
    if loser[OFF]:
        return 1
    return 3 if rearmost(loser) >= BAR - HOME else 2


START = counts_of([24] * 2 + [13] * 5 + [8] * 3 + [6] * 5)
