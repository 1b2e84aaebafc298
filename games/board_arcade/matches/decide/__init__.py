"""The one pure step from a command to log entries, or to a refusal."""

from collections.abc import Callable
from typing import Any

from board_arcade.engine.rules import Refused
from board_arcade.players.identity import Players

from .. import commands
from ..state import Match
from . import moderating, opening, play, seating, ticking
from .draft import Decision, Draft
from .opening import open_table

__all__ = ["Decision", "decide", "open_table"]

HANDLERS: dict[type[commands.Command], Callable[[Draft, Any], None]] = {
    commands.Roll: play.roll,
    commands.MovePiece: play.move,
    commands.Seed: play.seed,
    commands.Resume: play.resume,
    commands.React: play.react,
    commands.Join: seating.join,
    commands.Rename: seating.rename,
    commands.Sit: seating.sit,
    commands.GiveSeat: seating.give_seat,
    commands.SetBot: seating.set_bot,
    commands.Remove: seating.remove,
    commands.Leave: seating.leave,
    commands.Configure: opening.configure,
    commands.SetPace: opening.set_pace,
    commands.Start: opening.start,
    commands.Rematch: opening.rematch,
    commands.Stop: moderating.stop,
    commands.BlankName: moderating.blank_name,
    commands.Tick: ticking.tick,
}

# Every load replays the whole log, so only what finishes a match may grow it past this.
MOST_CHANGES = 3000
ESSENTIAL = {commands.Roll, commands.MovePiece, commands.Resume, commands.Leave, commands.Rematch}


def decide(match: Match, command: commands.Command, players: Players, now: float) -> Decision:
    """Raises `Refused`. A command that is already fulfilled gives no entries."""
    if players and match.version - match.actions > MOST_CHANGES and type(command) not in ESSENTIAL:
        raise Refused("too_many_changes")
    draft = Draft(match, players, now)
    HANDLERS[type(command)](draft, command)
    return draft.decision()
