"""The positions that the guide shows, all from White's side."""

from collections import Counter

from .state import BAR, OFF, START, Position, counts_of


def _position(white: dict[int, int], red: dict[int, int]) -> Position:
    """Takes the number of checkers on each of a seat's own points."""
    return Position(0, (counts_of(Counter(white).elements()), counts_of(Counter(red).elements())))


ILLUSTRATIONS = {
    "start": Position(0, (START, START)),
    "entering": _position(
        {BAR: 1, 13: 4, 8: 3, 6: 5, 5: 2},
        {24: 2, 13: 3, 8: 2, 6: 3, 5: 2, 4: 2, 2: 1},
    ),
    "bearing_off": _position(
        {5: 2, 4: 3, 2: 3, 1: 2, OFF: 5},
        {6: 3, 5: 4, 4: 2, 3: 2, 1: 1, OFF: 3},
    ),
}
