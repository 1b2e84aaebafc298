"""Offering a rematch, answering the offer, and opening its table."""

from board_arcade.engine.contract.rules import Refused

from .. import commands, rematches, series
from ..state import BOT, PLAYED_OUT, Ending, Header, Match, Stage
from .draft import Draft, handle
from .ending import end_early
from .opening import first_draft
from .play import begin_if_ready


@handle.register
def rematch(command: commands.Rematch, draft: Draft) -> None:
    if not _is_open_to_answers(draft):
        return
    if draft.match.header.solo:
        if draft.match.stage is not Stage.OVER:
            end_early(draft)
    elif not _accept(draft, command.with_bots):
        return
    draft.add("rematch", code=command.sequel.code)
    _open_sequel(draft, command.sequel)


@handle.register
def decline(command: commands.DeclineRematch, draft: Draft) -> None:
    if _is_open_to_answers(draft) and draft.match.accepted:
        for person in draft.own_seated():
            if person.number not in draft.match.declined:
                draft.add("decline", person=person.number)


def _is_open_to_answers(draft: Draft) -> bool:
    draft.own_seated()
    draft.require_unarranged()
    match = draft.match
    if match.ending is Ending.STOPPED and not match.header.solo:
        # A rematch would bring back the people and names of a table that an admin ended.
        raise Refused("game_over")
    if match.stage is not Stage.OVER and not match.header.solo:
        raise Refused("not_over")
    return not match.sequel


def _accept(draft: Draft, with_bots: bool) -> bool:
    """Notes this visitor's yes, and says whether the rematch can start."""
    own = draft.own_seated()
    for person in own:
        if person.number not in draft.match.accepted:
            draft.add("accept", person=person.number)
    if rematches.is_agreed(draft.match):
        return True
    if with_bots and rematches.proposer(draft.match) not in own:
        raise Refused("not_proposer")
    return with_bots


def _open_sequel(draft: Draft, header: Header) -> None:
    """Opens the rematch's table, with bots in the seats of those who have not accepted.

    Watchers ask for a seat again there, since only their own request shows if they may still play.
    """
    match = draft.match
    settings = match.settings._replace(first_turn=_next_first_turn(match), listed=False)
    sequel = first_draft(header, match.setup, settings, draft.now)
    players = [p for p in match.seated() if header.solo or p.number in match.accepted]
    numbers = {}
    for person in players:
        name = match.names.get(person.number, "")
        numbers[person.number] = sequel.add("join", name, player=person.player)
        if person.is_away:
            sequel.add("away", person=numbers[person.number], since=person.away_since)
    sequel.add("seat", seats=[numbers.get(holder, BOT) for holder in match.seats])
    sequel.add("opener", person=numbers.get(match.opener or BOT, numbers[players[0].number]))
    if not header.solo:
        sequel.add("series", **series.carried_over(match))
    sequel.add("start")
    begin_if_ready(sequel)
    draft.sequel = sequel.decision()


def _next_first_turn(match: Match) -> int:
    """The seat that begins the rematch. Someone alone with several bots always begins."""
    moves_on = not match.header.solo or (match.setup.seats == 2 and match.ending in PLAYED_OUT)
    return (match.settings.first_turn + moves_on) % match.setup.seats
