"""What an admin can do to a table. No socket or player's form can make these commands."""

from .. import commands
from ..state import Ending
from .draft import Draft, handle


@handle.register
def stop(command: commands.Stop, draft: Draft) -> None:
    draft.require_unfinished()
    draft.add("end", ending=Ending.STOPPED)


@handle.register
def blank_name(command: commands.BlankName, draft: Draft) -> None:
    person = draft.person(command.person)
    if draft.match.names.get(person.number):
        draft.add("rename", "", person=person.number)
