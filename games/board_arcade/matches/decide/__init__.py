"""Decides which log entries a command adds to a match, or refuses it."""

from board_arcade.engine.rules import Refused
from board_arcade.players.identity import Players

from .. import commands
from ..state import Match
from . import moderating, play, seating, ticking  # noqa: F401 (they register their handlers)
from .draft import Decision, Draft, handle
from .opening import open_table

__all__ = ["Decision", "decide", "open_table"]

# Every load replays the whole log, so past this only the commands that finish a match work.
MOST_CHANGES = 3000
ESSENTIAL = {commands.Roll, commands.MovePiece, commands.Resume, commands.Leave, commands.Rematch}


def decide(match: Match, command: commands.Command, players: Players, now: float) -> Decision:
    """Raises `Refused`. A command that is already fulfilled gives no entries."""
    if players and match.version - match.actions > MOST_CHANGES and type(command) not in ESSENTIAL:
        raise Refused("too_many_changes")
    draft = Draft(match, players, now)
    handle(command, draft)
    return draft.decision()
