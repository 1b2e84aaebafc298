"""What an admin can do to a table. No socket or player's form can make these commands."""

from .. import commands
from ..state import Ending
from .draft import Draft


def stop(draft: Draft, command: commands.Stop) -> None:
    draft.require_unfinished()
    draft.add("end", ending=Ending.STOPPED)


def blank_name(draft: Draft, command: commands.BlankName) -> None:
    person = draft.person(command.person)
    if draft.match.names.get(person.number):
        draft.add("rename", "", person=person.number)
