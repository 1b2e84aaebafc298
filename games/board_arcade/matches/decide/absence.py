"""Lets a bot stand in for someone at a friendly table, and gives them their seat back."""

from board_arcade.engine.contract.rules import Refused

from .. import clocks, commands
from ..state import Stage
from .draft import Draft, handle


@handle.register
def hand_over(command: commands.HandOver, draft: Draft) -> None:
    draft.own_seated()
    draft.require_unfinished()
    person = draft.person(command.person)
    if draft.match.has_stand_in(person):
        return
    if (allowed_at := clocks.hand_over_at(draft.match, person)) is None or draft.now < allowed_at:
        raise Refused("no_hand_over")
    draft.add("hand_over", person=person.number)


@handle.register
def resume(command: commands.Resume, draft: Draft) -> None:
    for person in draft.own_seated():
        if draft.match.has_stand_in(person) and draft.match.stage is not Stage.OVER:
            draft.add("back", person=person.number)
