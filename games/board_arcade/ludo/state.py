"""A position on a cross board, and the names of what can happen there."""

from typing import NamedTuple

from board_arcade.engine.race.rules import Move, Pieces

# Kinds of travel, beside the engine's WALK and CAPTURED.
ENTER = "enter"
SENT_BACK = "sent_back"
RETIRE = "retire"

# Kinds of ruling.
NEEDS_ENTRY = "needs_entry"
OVERSHOOT = "overshoot"
BLOCKED = "blocked"
THIRD_SIX = "third_six"
ROLL_AGAIN = "roll_again"
TRY_AGAIN = "try_again"
HELPS_PARTNER = "helps_partner"
MUST_ENTER = "must_enter"
MUST_OPEN = "must_open"
SEVEN = "seven"
COUNT = "count"
COUNT_LOST = "count_lost"

Token = tuple[int, int]
"""A piece, as its seat and its index."""

Occupants = tuple[tuple[Token, ...], ...]
"""The pieces on each square, in the order they arrived."""


class Cross(NamedTuple):
    pieces: Pieces
    occupants: Occupants
    turn: int
    moves: tuple[Move, ...] = ()
    winners: tuple[int, ...] = ()
    sixes: int = 0
    """Sixes in a row so far. Above zero, the latest roll was a six."""
    last_moved: Token | None = None
    """The piece that moved last in this turn."""
    bonus: int = 0
    """The 20 or 10 that `moves` would play on the Parchís board, if any."""
    tries: int = 0
    """With three tries, the rolls of this turn that have failed to bring a piece out."""
    placed: tuple[int, ...] = ()
