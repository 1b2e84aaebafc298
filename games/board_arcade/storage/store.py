"""Appends what a command decides."""

import math
import time
from collections.abc import Sequence, Sized
from contextlib import nullcontext, suppress
from dataclasses import replace

from django.db import Error as DatabaseError, IntegrityError

from board_arcade import timing
from board_arcade.database import Locked, app_connection
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import bots, deadlines
from board_arcade.matches.commands import Command, Tick, Uptime
from board_arcade.matches.decide import Decision, decide
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players
from board_arcade.web import outages

from . import log, notices, presence, uptime
from .locks import writing
from .models import Table
from .projections import moves_deadline, project, project_deadline
from .reading import catch_up

# How many times to try a command when other writers keep committing first.
ATTEMPTS = 10
MOST_HURRIED = 40


class Conflict(Exception):
    """Someone else appended first."""


def append(decisions: Sequence[Decision], brief: bool = False) -> None:
    """Commit all of `decisions`, or raise and commit none."""
    decisions = [*decisions, *(decision.sequel for decision in decisions if decision.sequel)]
    # Workers that took the same tables in different orders would deadlock on PostgreSQL.
    decisions.sort(key=lambda decision: decision.match.header.id)
    rows = [(match.header.id, entry) for match, entries, _ in decisions for entry in entries]
    with nullcontext() if brief and _is_one_statement(decisions, rows) else writing(brief):
        _take_turns(decisions)
        for decision in decisions:
            if decision.entries[0].number == 1:
                project(decision)
        try:
            log.insert(rows)
        except IntegrityError as error:
            raise Conflict from error
        for decision in decisions:
            if 1 < decision.entries[0].number <= decision.match.revision:
                project(decision)
            elif moves_deadline(decision.match):
                project_deadline(decision.match)


def _is_one_statement(decisions: Sequence[Decision], rows: Sized) -> bool:
    """Then SQLite needs no transaction around it. The others need one for their lock timeouts."""
    is_quiet = all(
        match.revision < entries[0].number and not moves_deadline(match)
        for match, entries, _ in decisions
    )
    return is_quiet and len(rows) <= log.ROWS_AT_ONCE and app_connection().vendor == "sqlite"


def _take_turns(decisions: Sequence[Decision]) -> None:
    """On MySQL a new entry takes a shared lock on its table's row. Two writers that both held
    one, and then updated the row, would deadlock.
    """
    if app_connection().vendor == "mysql":
        ids = [match.header.id for match, entries, _ in decisions if entries[0].number > 1]
        list(Table.objects.filter(pk__in=ids).select_for_update().order_by("pk").values("pk"))


class Writer:
    """Commits and reloads one match with blocking queries. `LiveTable` uses a thread instead."""

    def __init__(self, match: Match) -> None:
        self.match = match

    def decide(self, command: Command, players: Players, now: float) -> list[Decision]:
        with Guard(self.match.header):
            decision = decide(self.match, command, players, now)
        return [decision] if decision.entries else []

    async def commit(self, decisions: list[Decision]) -> None:
        append(decisions)
        self.match = decisions[-1].match
        notices.announce_on_commit(self.match.header.id, self.match.version)

    async def read_uptime(self) -> Uptime:
        return uptime.read()

    async def catch_up(self) -> bool:
        *earlier, self.match = self.match, *catch_up(self.match)
        return bool(earlier)


async def carry_out(writer: Writer, command: Command, players: Players) -> bool:
    """Decide and commit, again if someone else was first. Returns whether anything changed."""
    for _ in range(ATTEMPTS):
        try:
            timed = await _mind_the_clock(writer, command)
            if decisions := writer.decide(timed, players, time.time()):
                await writer.commit(decisions)
            return bool(decisions)
        except Conflict:
            await writer.catch_up()
        except Refused:
            # The refusal may come from a state that is out of date.
            if not await writer.catch_up():
                raise
        except Locked:
            uptime.note_lock(writer.match.header.id)
            raise
        except DatabaseError as error:
            outages.note(error)
            raise
    raise Refused("unavailable")


async def _mind_the_clock(writer: Writer, command: Command) -> Command:
    """Once time has run out, a tick needs the uptime. Any other command comes after a tick."""
    with Guard(writer.match.header):
        is_overtime = deadlines.is_overtime(writer.match, time.time())
    if not is_overtime:
        return command
    if isinstance(command, Tick):
        known = await writer.read_uptime()
        return replace(command, uptime=uptime.at_table(writer.match.header.id, known))
    await carry_out(writer, Tick(frozenset()), frozenset())
    return command


def run(match: Match, command: Command, players: Players = frozenset()) -> Match:
    """`carry_out` on this thread's connection, for views and management commands."""
    # If nothing has ended an abandoned table yet, a late command must not revive it.
    if not isinstance(command, Tick) and not match.header.ends_with_page:
        match = end_if_abandoned(match)
    writer = Writer(match)
    # `Writer` never suspends, so one `send` runs the coroutine to its end without an event loop.
    with suppress(StopIteration):
        carry_out(writer, command, players).send(None)
    return writer.match


def take_attendance(match: Match) -> Match:
    """Does what is due, for a caller who is not at the table."""
    leases = presence.read([match.header.id])[match.header.id]
    return run(match, Tick(frozenset(), leases))


def end_if_abandoned(match: Match) -> Match:
    # Leases can only put the end off, so most matches need no query.
    is_old = deadlines.is_abandoned(match, {}, time.time()) and not match.ending
    return take_attendance(match) if is_old else match


def hurry(match: Match, here: Players) -> Match:
    """Plays the bots' turns without their pauses, until a person has to act."""
    stop_at = time.monotonic() + timing.HURRY
    for _ in range(MOST_HURRIED):
        with Guard(match.header):
            is_automatic = deadlines.automatic_at(match) is not None and match.goes_on_for(here)
        if not is_automatic or time.monotonic() > stop_at:
            break
        match = run(
            match, Tick(here, hurry=True, choice=bots.awaited_choice(match, here, math.inf))
        )
    return match
