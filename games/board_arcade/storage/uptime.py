"""Knows since when the site has been able to take actions, so that no clock counts its trouble.

Each worker keeps a `Pulse` row up to date. A row that was left too long, a failed write and a new
process all mean trouble. Requests and `arcade_due` share one more row, for a site with no worker.
"""

import time
from collections.abc import Iterator, Sequence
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
        own = Pulse(name=worker, at=now, is_busy=is_busy)
        since = _beat(own, rows, unrecorded_start, brief)
    unrecorded_start.clear()
    others = (row for name, row in rows.items() if name != worker and row.is_busy)
    return Uptime(since, min((row.at for row in others), default=now))


def of_command() -> Uptime:
    """For a command, which may be running while the web server is down."""
    with _noting_failure():
        rows, now = Pulse.objects.in_bulk(), time.time()
        own = Pulse(name=SHARED, at=now, is_busy=False)
        if not (heard := [row.at for name, row in rows.items() if name != SHARED]):
            return Uptime(_beat(own, rows), now)
        # Only a server may say that a silent worker's trouble is over, so their rows are left out.
        since = _beat(own, {}) if outages.unrecorded else max(row.since for row in rows.values())
    return Uptime(since, min(heard))


def _beat(
    own: Pulse, rows: dict[str, Pulse], starts: Sequence[float] = (), brief: bool = False
) -> float:
    """Returns when the latest trouble ended, and records it if it is news."""
    now, has_workers = own.at, bool(rows.keys() - {SHARED})
    missed = {name for name, row in rows.items() if _was_missed(row, now, has_workers)}
    failures = [*outages.unrecorded]
    recorded = max((row.since for row in rows.values()), default=now)
    own.since = now if missed else min(now, max([recorded, *starts, *failures]))
    last = rows.get(own.name)
    is_news = last is None or bool(missed) or own.since != recorded
    if last is None or is_news or last.is_busy != own.is_busy or _is_due(last, now):
        with writing(brief):
            # Without news `since` is left alone, as another process may just have raised it.
            _write(own, ["at", "is_busy", "since"] if is_news else ["at", "is_busy"])
            if gone := missed - {own.name}:
                Pulse.objects.filter(pk__in=gone).delete()
    # Another thread may have failed meanwhile.
    if failures == [*outages.unrecorded]:
        outages.unrecorded.clear()
    return own.since


def _write(own: Pulse, fields: list[str]) -> None:
    changes = {field: getattr(own, field) for field in fields}
    if not Pulse.objects.filter(pk=own.name).update(**changes):
        Pulse.objects.get_or_create({"since": own.since, **changes}, pk=own.name)


def _interval(row: Pulse) -> float:
    return timing.PULSE if row.is_busy or row.name == SHARED else timing.IDLE_PULSE


def _is_due(row: Pulse, now: float) -> bool:
    # The sweep that is meant to write may come a moment early.
    return now >= row.at + 0.9 * _interval(row)


def _was_missed(row: Pulse, now: float, has_workers: bool) -> bool:
    if row.at > now + timing.PULSE_SLACK:
        return True  # The clock has been set back.
    if row.name == SHARED:
        return not has_workers and now > row.at + timing.UNATTENDED_GAP
    return now > row.at + _interval(row) + timing.PULSE_SLACK


@contextmanager
def _noting_failure() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        outages.note(error)
        raise
