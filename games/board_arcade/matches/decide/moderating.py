"""What an admin can do to a table. No socket or player's form can make these commands."""

from .. import commands
from ..state import BOT, Ending
from .draft import Draft, handle


@handle.register
def stop(command: commands.Stop, draft: Draft) -> None:
    draft.require_unfinished()
    draft.add("end", ending=Ending.STOPPED)


@handle.register
def blank_name(command: commands.BlankName, draft: Draft) -> None:
    # Someone who has left is still named on the result.
    if command.person not in draft.match.entrants or command.person == BOT:
        draft.person(command.person)
    if draft.match.names.get(command.person):
        draft.add("rename", "", person=command.person)
