"""The tiles, the actions and the state of a match."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tile = tuple[int, int]
"""The higher number first, except in the line, where a tile reads from left to right."""

TILES = tuple((high, low) for high in range(7) for low in range(high + 1))
FACE_DOWN = (-1, -1)
"""What a view has in place of a tile that its viewer may not know."""
HAND_SIZE = 7


class Play(NamedTuple):
    tile: Tile
    end: Literal["", "left", "right"] = ""
    """Empty for the lead."""


Action = Play | Literal["draw", "pass"]


class Deed(NamedTuple):
    """An action as everyone saw it, with the numbers that were open before it."""

    seat: int
    action: Action
    ends: tuple[int, ...]


class Ending(NamedTuple):
    """How a hand ended."""

    first: tuple[int, ...]
    """The seats of the side that won it, or of all the sides that tied."""
    gain: int
    is_tied: bool = False


class Table(NamedTuple):
    turn: int
    points: tuple[int, ...]
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...] = ()
    """From its top."""
    line: tuple[Tile, ...] = ()
    lead: int = 0
    """Where the first tile is in the line."""
    deeds: tuple[Deed, ...] = ()
    """All that has been done in this hand."""
    ending: Ending | None = None
    viewer: int | None = None
    """In a seat's view, that seat."""

    @property
    def ends(self) -> tuple[int, ...]:
        return (self.line[0][0], self.line[-1][1]) if self.line else ()

    @property
    def awaits_deal(self) -> bool:
        return self.ending is not None or not any(self.hands)


def name_of(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def pips(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Whoever holds the tile that ranks highest leads it."""
    return tile[0] == tile[1], sum(tile), tile[0]
