"""Decides which log entries a command adds to a match, or refuses it."""

from board_arcade.players.identity import Players

from .. import allowances, commands, rewinding
from ..state import Match, Stage

# These register their handlers.
from . import absence, inviting, moderating, play, rematching, seating, ticking  # noqa: F401
from .ahead import play_ahead
from .draft import Decision, Draft, handle
from .opening import open_table

__all__ = ["Decision", "decide", "open_table", "play_ahead"]

# No limit applies to these, because none of them can be repeated without end.
ESSENTIAL = (
    *(commands.Start, commands.Seed, commands.Roll, commands.Move, commands.Resume),
    *(commands.Remove, commands.Leave, commands.Rematch, commands.Accept, commands.TurnDown),
    commands.Uncover,
)


def decide(match: Match, command: commands.Command, players: Players, now: float) -> Decision:
    """The entries that a command adds, which are none if it is fulfilled. Raises `Refused`."""
    draft = Draft(match, players, now)
    if rewinding.is_from_the_future(match, now) and match.takes_attendance():
        draft.add("rewind")
    if players and not isinstance(command, commands.Leave):
        _mark_present(draft)
    returns = len(draft.entries)
    handle(command, draft)
    if players and len(draft.entries) > returns and not isinstance(command, ESSENTIAL):
        if isinstance(command, commands.React) and match.stage is not Stage.LOBBY:
            allowances.require_reaction(match, players)
        else:
            allowances.require_change(match, players)
    return draft.decision()


def _mark_present(draft: Draft) -> None:
    """Whoever sends a command is here, whatever became of their connection."""
    for person in draft.match.people_of(draft.players):
        if person.is_away and draft.match.takes_attendance():
            draft.add("back", person=person.number)
