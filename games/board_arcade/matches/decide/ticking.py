"""What the passing of time does to a table."""

from collections.abc import Mapping

from board_arcade import timing

from .. import allowances, commands, deadlines
from ..state import Stage
from .arranging import start_if_all_are_here, start_if_overdue, unrate_if_someone_backed_out
from .draft import Draft, handle
from .play import add_bot_action, begin_if_ready, end_early


@handle.register
def tick(command: commands.Tick, draft: Draft) -> None:
    # Before attendance, because whoever arrives with this tick has come too late.
    start_if_overdue(draft)
    if draft.match.stage is Stage.OVER:
        if draft.match.takes_attendance():
            _take_attendance(draft, command)
        return
    attended = any(person.player in command.here for person in draft.match.seated())
    if command.leases is not None:
        # If the match ends with its page, a player who is here has had it open all along.
        is_kept_open = attended and draft.match.header.ends_with_page
        if not is_kept_open and deadlines.is_abandoned(draft.match, command.leases, draft.now):
            end_early(draft)
            return
        if attended and _was_asleep(draft, command.leases) and not allowances.is_full(draft.match):
            draft.add("wake")
    _take_attendance(draft, command)
    unrate_if_someone_backed_out(draft)
    if attended:
        if command.leases is not None:
            start_if_all_are_here(draft)
        _hand_over(draft)
        begin_if_ready(draft)
        _play(draft, command)


def _was_asleep(draft: Draft, leases: Mapping[str, float]) -> bool:
    match = draft.match
    awake = any(leases.get(person.player, 0) > draft.now for person in match.seated())
    return not awake and match.stage is not Stage.LOBBY


def _take_attendance(draft: Draft, command: commands.Tick) -> None:
    for person in draft.match.people.values():
        if person.player in command.here:
            if person.is_away:
                draft.add("back", person=person.number)
        elif command.leases is not None and not person.is_away:
            # Those who have just joined or acted, or whose table has just woken, may be connecting.
            heard_at = draft.match.usage_of(person.player).heard_at
            expected_by = max(person.joined_at, heard_at, draft.match.woke_at) + timing.GRACE
            until = max(command.leases.get(person.player, 0), expected_by)
            if until <= draft.now and allowances.may_be_marked_away(draft.match, person):
                draft.add("away", person=person.number, since=until)


def _hand_over(draft: Draft) -> None:
    due = deadlines.handover_at(draft.match)
    if due is not None and due <= draft.now and (successor := deadlines.next_opener(draft.match)):
        draft.add("opener", person=successor.number)


def _play(draft: Draft, command: commands.Tick) -> None:
    match = draft.match
    if (due := deadlines.automatic_at(match)) is not None:
        if command.hurry or due <= draft.now:
            add_bot_action(draft, command.choice)
    elif (due := deadlines.clock_ends_at(match)) is not None and due <= draft.now:
        if draft.now > due + timing.UNWATCHED_AFTER and not allowances.is_full(match):
            draft.add("wake")
        else:
            draft.add("timeout", person=match.seats[match.position.turn])
            add_bot_action(draft, command.choice)
