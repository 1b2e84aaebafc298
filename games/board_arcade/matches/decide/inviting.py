"""The answers to an invitation."""

from board_arcade.engine.contract.rules import Refused

from .. import commands
from ..allowances import is_full
from ..state import Ending, Stage
from .arranging import start_if_ready
from .draft import Draft, handle
from .ending import end


@handle.register
def accept(command: commands.Accept, draft: Draft) -> None:
    own = draft.own_seated()
    draft.require_unfinished()
    for person in own:
        if person.is_invited:
            draft.add("agree", person=person.number)
    start_if_ready(draft)


@handle.register
def turn_down(command: commands.TurnDown, draft: Draft) -> None:
    person = draft.own_seated()[0]
    if draft.match.ending is Ending.DECLINED:
        return
    draft.require_lobby()
    if draft.match.inviter is None:
        raise Refused("no_invitation")
    end(draft, Ending.DECLINED, person=person.number)


@handle.register
def nudge(command: commands.Nudge, draft: Draft) -> None:
    if draft.match.stage is Stage.OVER and not is_full(draft.match):
        draft.add("nudge")
