"""Who is at the table, and where they sit."""

from board_arcade.engine.contract.rules import Refused
from board_arcade.players.names import clean_name

from .. import allowances, commands, rematches, sight
from ..deadlines import next_opener
from ..state import BOT, OPEN, Person, Stage
from .arranging import start_if_ready
from .draft import Draft, handle
from .ending import end_early, end_if_decided
from .inviting import turn_down
from .play import begin_if_ready
from .starting_early import start_if_agreed

MAX_WATCHERS = 20


@handle.register
def join(command: commands.Join, draft: Draft) -> None:
    match = draft.match
    draft.require_unfinished()
    name = clean_name(command.name)
    if (kept := rematches.kept_seat(match, draft.players)) is not None:
        _place(draft, draft.add("join", name, player=command.player), kept)
        return
    if command.another:
        draft.require_unarranged()
        draft.require_lobby()
        draft.own_seated()
        if OPEN not in match.seats:
            raise Refused("no_free_seat")
    elif own := match.people_of(draft.players):
        for person in own:
            if person.lost_seat:
                draft.add("back", person=person.number, asks=True)
        return
    elif match.header.solo:
        raise Refused("not_a_room")
    draft.require_unarranged()
    _require_changeable_seats(draft)

    sits = OPEN in match.seats and (command.another or match.removed.isdisjoint(draft.players))
    if not sits:
        _make_room_for_a_watcher(draft)
    number = draft.add("join", name, player=command.player)
    if sits:
        _place(draft, number, match.seats.index(OPEN))
        _start_if_full(draft)


def _start_if_full(draft: Draft) -> None:
    """Starts a room by the day for whoever runs it, who may not be back for days."""
    match = draft.match
    if match.settings.days and OPEN not in match.seats and not match.is_opener(draft.players):
        draft.add("start")
        begin_if_ready(draft)


def _require_changeable_seats(draft: Draft) -> None:
    if draft.match.settings.days and draft.match.stage is not Stage.LOBBY:
        raise Refused("seats_arranged")


def _make_room_for_a_watcher(draft: Draft) -> None:
    match, watchers = draft.match, draft.match.watchers()
    if len(watchers) >= MAX_WATCHERS:
        # Someone who is no longer marked away may have gone long ago.
        gone = next(
            (p for p in watchers if p.is_away or not allowances.may_be_marked_away(match, p)), None
        )
        if gone is None:
            raise Refused("too_many_watchers")
        draft.add("leave", person=gone.number, removed=False)


@handle.register
def rename(command: commands.Rename, draft: Draft) -> None:
    person = draft.own_person(command.person)
    name = clean_name(command.name)
    if name != draft.match.names.get(person.number, ""):
        draft.add("rename", name, person=person.number)


@handle.register
def sit(command: commands.Sit, draft: Draft) -> None:
    """A seated person swaps with whoever is there. A watcher can only take an open seat."""
    draft.require_unarranged()
    draft.require_lobby()
    person = draft.own_person(command.person)
    holder = _holder(draft, command.seat)
    if draft.match.seat_of(person) is None:
        if person.player in draft.match.removed:
            raise Refused("removed")
        if holder != OPEN:
            raise Refused("seat_taken")
    if holder != person.number:
        _place(draft, person.number, command.seat)
    if holder == OPEN:
        _start_if_full(draft)


@handle.register
def give_seat(command: commands.GiveSeat, draft: Draft) -> None:
    draft.require_unfinished()
    draft.require_opener()
    _require_changeable_seats(draft)
    if draft.match.seat_of(draft.person(command.person)) is not None:
        raise Refused("already_seated")
    holder = _holder(draft, command.seat)
    if not draft.match.is_bot_held(command.seat) or command.seat in draft.match.placed:
        raise Refused("seat_taken")
    if sight.would_show_second_hand(draft.match, draft.person(command.person).player, command.seat):
        raise Refused("has_seen_a_hand")
    _place(draft, command.person, command.seat)
    seated = draft.person(command.person)
    if seated.timeouts and not seated.is_away:
        # The timeouts of their earlier seat do not count against them in this one.
        draft.add("back", person=seated.number)
    if holder == draft.match.opener:
        draft.add("opener", person=command.person)


@handle.register
def set_bot(command: commands.AddBot | commands.RemoveBot, draft: Draft) -> None:
    draft.require_lobby()
    draft.require_opener()
    holder = _holder(draft, command.seat)
    wanted = BOT if isinstance(command, commands.AddBot) else OPEN
    if holder > BOT:
        raise Refused("seat_taken")
    if holder != wanted:
        seats = list(draft.match.seats)
        seats[command.seat] = wanted
        draft.add("seat", seats=seats)


@handle.register
def remove(command: commands.Remove, draft: Draft) -> None:
    person = draft.person(command.person)
    own = person.player in draft.players
    if not own:
        draft.require_opener()
    if draft.match.seat_of(person) is not None:
        draft.require_lobby()
    _take_out(draft, [person], removed=not own)


@handle.register
def leave(command: commands.Leave, draft: Draft) -> None:
    if not (own := draft.match.people_of(draft.players)):
        raise Refused("not_seated")
    draft.require_unfinished()
    _take_out(draft, own, removed=False)


def _take_out(draft: Draft, people: list[Person], removed: bool) -> None:
    if draft.match.inviter is not None and draft.match.stage is Stage.LOBBY:
        turn_down(commands.TurnDown(), draft)
        return
    for person in people:
        if draft.match.seat_of(person) not in draft.match.placed:
            draft.add("leave", person=person.number, removed=removed)
        elif not person.has_left:
            draft.add("withdraw", person=person.number)
    match = draft.match
    if match.stage is Stage.OVER:
        return
    staying = [person for person in match.seated() if not person.has_left]
    if not staying:
        end_early(draft)
    elif match.header.arrangement:
        end_if_decided(draft)
        start_if_agreed(draft)
        if match.settings.days:
            start_if_ready(draft)
    elif match.settings.days and end_if_decided(draft):
        return
    elif match.opener is None or match.people[match.opener].has_left:
        draft.add("opener", person=(next_opener(match) or staying[0]).number)


@handle.register
def move_seat(command: commands.MoveSeat, draft: Draft) -> None:
    match = draft.match
    person = next((each for each in match.seated() if each.number == command.person), None)
    if person and person.player in draft.players:
        return
    # The host has been told who played, so the result must not change hands.
    draft.require_unfinished()
    if person is None or person.player != command.giver or person.has_account:
        raise Refused("seat_code_spent")
    if not match.removed.isdisjoint(draft.players):
        raise Refused("removed")
    for watcher in match.watchers():
        if watcher.player in draft.players:
            draft.add("leave", person=watcher.number, removed=False)
    draft.add("transfer", person=person.number, player=command.player)
    if person.is_away or match.has_stand_in(person):
        draft.add("back", person=person.number)


def _holder(draft: Draft, seat: int) -> int:
    if seat not in range(draft.match.setup.seats):
        raise Refused("no_such_seat")
    return draft.match.seats[seat]


def _place(draft: Draft, person: int, seat: int) -> None:
    seats = list(draft.match.seats)
    if person in seats:
        seats[seats.index(person)] = seats[seat]
    seats[seat] = person
    draft.add("seat", seats=seats)
