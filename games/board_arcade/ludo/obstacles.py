"""What keeps a piece from moving while others can, so that the log can say so."""

from collections.abc import Iterator
from typing import NamedTuple

from .rules import Cross, LudoRules, Occupants
from .track import YARD


class Obstacle(NamedTuple):
    piece: int
    owner: int | None
    """The seat whose pair, wall or blockade stops the piece. None for a square that is full."""


def obstacles(rules: LudoRules, state: Cross) -> Iterator[Obstacle]:
    """In a state that offers moves, each piece on the track that other pieces stop."""
    if not (advance := next((move for move in state.moves if move.origin != YARD), None)):
        if not rules.entry_is_optional:
            return
        # Only a 6, or a 1 under a house rule, offers a piece from the yard.
        distance = 6 if state.sixes else 1
    else:
        distance = advance.target - advance.origin
    seat, movable = state.moves[0].seat, {move.origin for move in state.moves}
    for piece, origin in enumerate(state.pieces[seat]):
        if origin in movable or not 0 <= origin <= rules.home - distance:
            continue
        if crowd := _first_in_the_way(rules, state.occupants, seat, origin, origin + distance):
            yield Obstacle(piece, next((each for each in crowd if crowd.count(each) > 1), None))


def _first_in_the_way(
    rules: LudoRules, occupants: Occupants, seat: int, origin: int, target: int
) -> list[int]:
    """The owners of the pieces on the first square that would stop this move all by itself."""
    for square in rules.routes[seat][origin + 1 : target + 1]:
        if len(crowd := occupants[square]) > 1:
            alone = tuple(crowd if each == square else () for each in range(len(occupants)))
            if not rules.is_open(alone, seat, origin, target):
                return [owner for owner, _piece in crowd]
    return []
