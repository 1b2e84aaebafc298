"""Tables that have no opener: those that a host reserves, and public ones."""

from collections.abc import Sequence
from typing import NamedTuple

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import Refused
from board_arcade.players.names import clean_name

from .. import commands, deadlines
from ..state import BOT, NORMAL, OPEN, Arrangement, Ending, Header, Match, Stage, TableSettings
from .draft import Decision, Draft, handle
from .opening import first_draft
from .play import begin_if_ready

SETTINGS = TableSettings(clock=deadlines.DEFAULT_CLOCK)


class Reservation(NamedTuple):
    """A seat for a player or, without one, for a bot."""

    player: str = ""
    name: str = ""
    level: str = NORMAL


def open_reserved(
    header: Header, setup: Setup, reservations: Sequence[Reservation], now: float
) -> Decision:
    draft = first_draft(header, setup, SETTINGS, now)
    seats = [
        draft.add("join", name, player=player, account=True) if player else BOT
        for player, name, _ in reservations
    ]
    draft.add("seat", seats=seats)
    levels = [each.level for each in reservations]
    draft.add("reserve", levels=levels, rated=_may_be_rated(draft.match))
    return draft.decision()


def open_public(header: Header, setup: Setup, first: commands.JoinPublic, now: float) -> Decision:
    draft = first_draft(header, setup, SETTINGS, now)
    join_public(first, draft)
    return draft.decision()


@handle.register
def join_public(command: commands.JoinPublic, draft: Draft) -> None:
    if draft.match.people_of(draft.players):
        return
    draft.require_lobby()
    if draft.match.header.arrangement != Arrangement.PUBLIC:
        raise Refused("seats_arranged")
    name, seats = clean_name(command.name), list(draft.match.seats)
    number = draft.add("join", name, player=command.player, account=command.has_account)
    seats[seats.index(OPEN)] = number
    draft.add("seat", seats=seats)
    if OPEN not in seats:
        _start(draft)


def _may_be_rated(match: Match) -> bool:
    accounts = sum(person.has_account for person in match.seated())
    has_rivals = len(match.setup.turns.teams()) > 1
    return match.header.wants_rating and accounts == match.setup.seats and has_rivals


def start_if_all_are_here(draft: Draft) -> None:
    """They must be here together, or a bot would play for someone who only had a look."""
    match = draft.match
    is_waiting = match.stage is Stage.LOBBY and match.header.arrangement == Arrangement.RESERVED
    if is_waiting and not any(person.is_away for person in match.seated()):
        _start(draft)


def start_if_overdue(draft: Draft) -> None:
    if not deadlines.is_overdue(draft.match, draft.now):
        return
    for person in draft.match.seated():
        if person.is_expected:
            draft.add("leave", person=person.number, removed=False)
    if not draft.match.seated():
        draft.add("end", ending=Ending.NO_SHOW)
    elif not end_if_one_side_is_left(draft):
        _start(draft)


def _start(draft: Draft) -> None:
    draft.add("start", rated=draft.match.rated or _may_be_rated(draft.match))
    unrate_if_someone_backed_out(draft)
    begin_if_ready(draft)


def unrate_if_someone_backed_out(draft: Draft) -> None:
    """Someone who closes a public lobby counts as present for a while, and may miss the start."""
    match = draft.match
    if match.rated and match.header.arrangement == Arrangement.PUBLIC:
        waiting = (match.person_in(n) for n, tally in enumerate(match.tallies) if not tally.actions)
        if any(person and person.is_away for person in waiting):
            draft.add("unrate")


def end_if_one_side_is_left(draft: Draft) -> bool:
    """Once an unrated match has started, a bot plays on for those who have gone."""
    match = draft.match
    if not match.departures or not (match.rated or match.stage is Stage.LOBBY):
        return False
    sides = match.setup.turns.teams()
    left = [side for side in sides if not {*side} <= {*match.departures, *match.placed}]
    if match.placed and len(left) <= 1:
        draft.add("end", ending=Ending.WON, walkover=[match.placed[0]])
    elif len(left) == 1 < len(sides):
        draft.add("end", ending=Ending.WON, walkover=list(left[0]))
    return draft.match.stage is Stage.OVER
