"""What follows when someone's time runs out. Only time in which the site was up counts."""

from collections.abc import Mapping

from board_arcade import timing

from .. import clocks, deadlines
from ..allowances import is_full
from ..clocks import Penalty
from ..commands import Uptime
from ..state import Arrangement, Ending, Stage
from .arranging import start_without_latecomers
from .draft import Draft
from .ending import call_off, end, end_early, end_if_decided


def forgive_trouble(draft: Draft, uptime: Uptime) -> None:
    """A wait that the site's trouble interrupted starts afresh."""
    match = draft.match
    if match.waiting_since >= uptime.since:
        return
    clock = clocks.running(match)
    if match.settings.days:
        _give_days_back(draft, clock, uptime)
        return
    if match.header.arrangement == Arrangement.RESERVED and match.stage is Stage.LOBBY:
        forfeits_at = deadlines.starts_at(match)
    else:
        forfeits_at = clock.runs_out_at if clock and match.rated else None
    # Pages take a moment to find that the site is back.
    has_fallen_in = forfeits_at is not None and forfeits_at <= uptime.since + timing.GRACE
    if has_fallen_in and match.put_off_until < uptime.since + timing.PUT_OFF:
        draft.add("put_off", until=max(draft.now, uptime.since) + timing.PUT_OFF)
    if clock or deadlines.unplayed_until(match, {}) is not None:
        draft.add("wake")


def _give_days_back(draft: Draft, clock: clocks.Clock | None, uptime: Uptime) -> None:
    """By the day only the lost time is given back, or each restart would add days to every turn."""
    match = draft.match
    if (due_at := clock.runs_out_at if clock else deadlines.starts_at(match)) is None:
        return
    first = match.waiting_since + match.settings.clock if clock else match.header.starts_by or 0
    until = first + uptime.lost
    if due_at <= uptime.since + timing.GRACE:
        until = max(until, uptime.since + timing.PUT_OFF_BY_DAY)
    if until > due_at:
        draft.add("put_off", until=until)


def start_if_overdue(draft: Draft, uptime: Uptime) -> None:
    if _has_passed(draft, deadlines.starts_at(draft.match), uptime):
        start_without_latecomers(draft)


def end_if_unplayed(draft: Draft, leases: Mapping[str, float], uptime: Uptime) -> None:
    if _has_passed(draft, deadlines.unplayed_until(draft.match, leases), uptime):
        end(draft, Ending.ABANDONED)


def call_time(draft: Draft, uptime: Uptime) -> bool:
    """Applies the penalty if the clock has run out, and says whether a bot is to play the turn."""
    clock = clocks.running(draft.match)
    if clock is None or not _has_passed(draft, clock.runs_out_at, uptime):
        return False
    if clock.penalty is Penalty.BOT_PLAYS:
        if draft.now > clock.runs_out_at + timing.UNWATCHED_AFTER and not is_full(draft.match):
            draft.add("wake")
            return False
        draft.add("timeout", person=clock.person.number)
        return True
    draft.add("leave", person=clock.person.number, removed=False, timed_out=True)
    if clock.penalty is Penalty.CALLED_OFF:
        call_off(draft)
    elif not (end_if_decided(draft) or draft.match.seated()):
        end_early(draft)
    return False


def _has_passed(draft: Draft, moment: float | None, uptime: Uptime) -> bool:
    return moment is not None and moment <= min(draft.now, uptime.until)
