"""Reads a match from its log, and appends what a command decides."""

import logging
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import OuterRef, Subquery

from board_arcade.database import app_connection
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.engine.registry import installed_games
from board_arcade.matches import deadlines
from board_arcade.matches.commands import Command, Tick
from board_arcade.matches.decide import Decision, decide
from board_arcade.matches.entries import Entry, apply, first_state, require_sound
from board_arcade.matches.state import Header, Match, Stage
from board_arcade.players.identity import Players

from . import damage, notices, presence
from .locks import writing
from .models import HEADER_COLUMNS, LOG_FORMAT, LogEntry, Participant, Table
from .projections import project

logger = logging.getLogger(__name__)

# How many times to try a command when other writers keep committing first.
ATTEMPTS = 10


class Conflict(Exception):
    """Someone else appended first."""


class NoSuchTable(LookupError):
    """No table has this code, or what is installed cannot play it."""


def history(code: str) -> Iterator[Match]:
    """The match after each entry, oldest first. It raises `Damaged` where the log breaks."""
    if (table := Table.objects.filter(code=code).first()) is None:
        raise NoSuchTable(code)
    _require_playable(table)
    return _history(table, entries_after(table.pk, 0), _names(table.pk))


def replayed(table: Table, log: list[Entry]) -> Match:
    """`load`, for a table that was fetched with its participants, and a log from `logs_of`."""
    _require_playable(table)
    names = {each.number: each.name for each in table.participants.all()}
    return deque(_history(table, log, names), maxlen=1)[0]


def _require_playable(table: Table) -> None:
    if table.game not in installed_games():
        raise NoSuchTable(table.code)
    if table.log_format > LOG_FORMAT or table.rules_version > installed_games()[table.game].version:
        logger.warning("Match %s was stored by a newer version.", table.public_id)
        raise NoSuchTable(table.code)


def _history(table: Table, entries: list[Entry], names: dict[int, str]) -> Iterator[Match]:
    if not entries or entries[0].number != 1:
        raise damage.mark(table.pk, "Entry 1 is missing.")
    try:
        match = first_state(_header(table), entries[0])._replace(names=names)
        require_sound(match)
    except Exception as error:
        raise _unreadable(table.pk, entries[0], error) from error
    yield match
    for match in _following(match, entries[1:]):  # noqa: B020
        yield match
    # The row was read first, so it can be ahead of the log only if entries have been lost.
    stages = list(Stage)
    if table.stage in stages[stages.index(match.stage) + 1 :]:
        raise damage.mark(table.pk, f"Entry {match.version + 1} is missing.")
    if table.damage:
        damage.unmark(table.pk)


def _header(table: Table) -> Header:
    return Header(
        game=installed_games()[table.game],
        rules_version=table.rules_version,
        locked=tuple(table.locked),
        secret=bytes(table.secret),
        **{name: getattr(table, name) for name in HEADER_COLUMNS},
    )


def _following(match: Match, entries: list[Entry]) -> Iterator[Match]:
    for entry in entries:
        if entry.number != match.version + 1:
            raise damage.mark(match.header.id, f"Entry {match.version + 1} is missing.")
        try:
            match = apply(match, entry)
            if match.revision == entry.number:
                require_sound(match)
        except Exception as error:
            raise _unreadable(match.header.id, entry, error) from error
        yield match


def _unreadable(table: int, entry: Entry, error: Exception) -> Refused:
    return damage.mark(table, f"Entry {entry.number} cannot be replayed: {error!a}", error)


def load(code: str) -> Match:
    return deque(history(code), maxlen=1)[0]


def catch_up(match: Match) -> list[Match]:
    """The states that have followed `match`, oldest first."""
    entries = entries_after(match.header.id, match.version)
    if any(entry.kind in ("join", "rename") for entry in entries):
        match = match._replace(names=_names(match.header.id))
    return list(_following(match, entries))


def entries_after(table: int, number: int) -> list[Entry]:
    rows = LogEntry.objects.filter(table=table, number__gt=number).order_by("number")
    return [Entry(*row) for row in rows.values_list("number", "kind", "data", "at")]


def logs_of(tables: Sequence[int]) -> dict[int, list[Entry]]:
    logs: dict[int, list[Entry]] = {table: [] for table in tables}
    rows = LogEntry.objects.filter(table__in=tables).order_by("table_id", "number")
    for row in rows.values_list("table", "number", "kind", "data", "at"):
        logs[row[0]].append(Entry(*row[1:]))
    return logs


def _names(table: int) -> dict[int, str]:
    return dict(Participant.objects.filter(table=table).values_list("number", "name"))


def versions(tables: Sequence[int]) -> dict[int, int]:
    latest = LogEntry.objects.filter(table=OuterRef("pk")).order_by("-number").values("number")
    rows = Table.objects.filter(pk__in=tables).annotate(version=Subquery(latest[:1]))
    return {table: version or 0 for table, version in rows.values_list("pk", "version")}


def append(decisions: Sequence[Decision], brief: bool = False) -> None:
    """Commit all of `decisions`, or raise and commit none."""
    decisions = [*decisions, *(decision.sequel for decision in decisions if decision.sequel)]
    # Workers that took the same tables in different orders would deadlock on PostgreSQL.
    decisions.sort(key=lambda decision: decision.match.header.id)
    rows = [
        LogEntry(table_id=match.header.id, number=number, kind=kind, data=data, at=at)
        for match, entries, _ in decisions
        for number, kind, data, at, _ in entries
    ]
    with writing(brief):
        _take_turns(decisions)
        for decision in decisions:
            if decision.entries[0].number == 1:
                project(decision)
        try:
            LogEntry.objects.bulk_create(rows)
        except IntegrityError as error:
            raise Conflict from error
        for decision in decisions:
            if 1 < decision.entries[0].number <= decision.match.revision:
                project(decision)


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

    async def commit(self, decision: Decision) -> None:
        append([decision])
        self.match = decision.match
        notices.announce_on_commit(self.match.header.id, self.match.version)

    async def catch_up(self) -> bool:
        *earlier, self.match = self.match, *catch_up(self.match)
        return bool(earlier)


async def carry_out(writer: Writer, command: Command, players: Players) -> bool:
    """Decide and commit, again if someone else was first. Returns whether anything changed."""
    for _ in range(ATTEMPTS):
        try:
            with Guard(writer.match.header):
                decision = decide(writer.match, command, players, time.time())
            if decision.entries:
                await writer.commit(decision)
            return bool(decision.entries)
        except Conflict:
            await writer.catch_up()
        except Refused:
            # The refusal may come from a state that is out of date.
            if not await writer.catch_up():
                raise
    raise Refused("unavailable")


def run(match: Match, command: Command, players: Players = frozenset()) -> Match:
    """`carry_out` on this thread's connection, for views and management commands."""
    # If nothing has acted on a deadline yet, a late command must not get in before it.
    if not isinstance(command, Tick) and not match.header.ends_with_page:
        match = end_if_abandoned(start_if_overdue(match))
    writer = Writer(match)
    # `Writer` never suspends, so one `send` runs the coroutine to its end without an event loop.
    with suppress(StopIteration):
        carry_out(writer, command, players).send(None)
    return writer.match


def start_if_overdue(match: Match) -> Match:
    return take_attendance(match) if deadlines.is_overdue(match, time.time()) else match


def take_attendance(match: Match) -> Match:
    """Does what is due, for a caller who is not at the table."""
    return run(match, Tick(frozenset(), presence.read([match.header.id])[match.header.id]))


def end_if_abandoned(match: Match) -> Match:
    # Leases can only put the end off, so most matches need no query.
    with Guard(match.header):
        if deadlines.is_abandoned(match, {}, time.time()):
            leases = presence.read([match.header.id])[match.header.id]
            if deadlines.is_abandoned(match, leases, time.time()):
                return run(match, Tick(frozenset(), leases))
    return match
