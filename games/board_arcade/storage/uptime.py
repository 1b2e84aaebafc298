"""Knows since when the site has been able to take actions, so that no clock counts its trouble.

Each worker keeps a `Pulse` row up to date. A row that was left too long, a failed write and a new
process all mean trouble. Requests and `arcade_due` share one more row, for a site with no worker.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError

from board_arcade import timing
from board_arcade.matches.commands import Uptime
from board_arcade.web import outages

from .locks import writing
from .models import Pulse

SHARED = ""

unrecorded_start = [time.time()]
"""When this process started, until it has told the database. That was the end of a restart."""


def of_server(worker: str = SHARED, is_busy: bool = False, brief: bool = False) -> Uptime:
    """For a process that serves players, and so knows that the site is up at this moment.

    Workers that have sockets must also say so, since one may have died with a tap in its hands.
    """
    with _noting_failure():
        rows, now = Pulse.objects.in_bulk(), time.time()
        since = _record(rows, worker, is_busy, now, [*unrecorded_start], brief)
    unrecorded_start.clear()
    others = (row.at for name, row in rows.items() if row.is_busy and name != worker)
    return Uptime(since, min(others, default=now))


def of_command() -> Uptime:
    """For a command, which may be running while the web server is down."""
    with _noting_failure():
        rows, now = Pulse.objects.in_bulk(), time.time()
        if not (heard := [row.at for name, row in rows.items() if name != SHARED]):
            return Uptime(_record(rows, SHARED, False, now, [], brief=False), now)
        since = max(row.since for row in rows.values())
        if outages.unrecorded:
            # Only a server may say that a silent worker's trouble is over.
            since = _record({}, SHARED, False, now, [], brief=False)
    return Uptime(since, min(heard))


def _record(
    rows: dict[str, Pulse], name: str, is_busy: bool, now: float, starts: list[float], brief: bool
) -> float:
    """Writes this pulse if it is due, and returns when the latest trouble ended."""
    has_workers = bool(rows.keys() - {SHARED})
    missed = [key for key, row in rows.items() if _was_missed(row, now, has_workers)]
    failures = [*outages.unrecorded]
    recorded = max((row.since for row in rows.values()), default=now)
    since = now if missed else min(now, max(recorded, *starts, *failures, 0))
    news = {"since": since} if since != recorded or name in missed or name not in rows else {}
    if news or rows[name].is_busy != is_busy or now >= rows[name].at + _interval(is_busy, name):
        with writing(brief):
            if not Pulse.objects.filter(pk=name).update(at=now, is_busy=is_busy, **news):
                Pulse.objects.get_or_create(
                    {"at": now, "is_busy": is_busy, "since": since}, pk=name
                )
            if gone := {*missed} - {name}:
                Pulse.objects.filter(pk__in=gone).delete()
    if failures == [*outages.unrecorded]:
        outages.unrecorded.clear()
    for key in missed:
        del rows[key]
    return since


def _interval(is_busy: bool, name: str) -> float:
    # A little less, since the sweep that is meant to write may come a moment early.
    return 0.9 * (timing.IDLE_PULSE if name != SHARED and not is_busy else timing.PULSE)


def _was_missed(row: Pulse, now: float, has_workers: bool) -> bool:
    if row.at > now + timing.PULSE_SLACK:
        return True  # The clock has been set back.
    if row.name == SHARED:
        return not has_workers and now > row.at + timing.UNATTENDED_GAP
    return now > row.at + (timing.PULSE if row.is_busy else timing.IDLE_PULSE) + timing.PULSE_SLACK


@contextmanager
def _noting_failure() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        outages.note(error)
        raise
