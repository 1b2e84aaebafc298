"""Places the seeds of a knock-out, so that the best meet last and get the byes."""

from collections.abc import Sequence
from typing import TypeVar

Seed = TypeVar("Seed")


def rounds_for(entrants: int, seats: int) -> int:
    rounds = 1
    while seats**rounds < entrants:
        rounds += 1
    return rounds


def first_round(best_first: Sequence[Seed], seats: int) -> list[list[Seed]]:
    """Who sits at each table. The winners of `seats` neighbouring tables meet in the next round."""
    groups = [list(best_first)]
    for _ in range(rounds_for(len(best_first), seats) - 1):
        groups = [part for group in groups for part in _dealt(group, seats)]
    return groups


def _dealt(group: list[Seed], count: int) -> list[list[Seed]]:
    """Deals there and back, so that the best of one pass gets the weakest of the next."""
    parts: list[list[Seed]] = [[] for _ in range(count)]
    for number, seed in enumerate(group):
        lap, place = divmod(number, count)
        parts[count - 1 - place if lap % 2 else place].append(seed)
    return parts
