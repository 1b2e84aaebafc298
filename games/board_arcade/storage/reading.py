"""Reads a match from its log."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from django.db.models import OuterRef, Subquery

from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.engine.sharing import give_way, sharing
from board_arcade.matches.entries import Entry, apply, first_state, require_sound
from board_arcade.matches.state import Header, Match, Stage

from . import damage, log, replays
from .models import HEADER_COLUMNS, LOG_FORMAT, LogEntry, Table

logger = logging.getLogger(__name__)


class NoSuchTable(LookupError):
    """No table has this code, or what is installed cannot play it."""


def history(code: str) -> list[Match]:
    """The match after each entry, oldest first. It raises `Damaged` where the log breaks."""
    table = _table(code)
    # A long match takes a while, and the live tables of this process must go on meanwhile.
    with sharing():
        states = list(_replay(table, log.entries_after(table.pk, 0)))
    names = log.names_at(table.pk)
    return [match._replace(names=names) for match in states]


def load(code: str) -> Match:
    """The match as it is now. It goes on from this process's last replay, if there is one."""
    table = _table(code)
    kept = _kept_replay(table)
    match = _latest(table, kept, log.entries_after(table.pk, _skipped(kept)))
    return match._replace(names=log.names_at(table.pk))


def loader_for(tables: Sequence[Table]) -> Callable[[Table], Match]:
    """`load` for tables that were fetched with their participants. It takes one query for all."""
    kept = {table.pk: _kept_replay(table) for table in tables}
    logs = log.entries_of_each({pk: _skipped(each) for pk, each in kept.items()})

    def load_one(table: Table) -> Match:
        _require_playable(table)
        names = {each.number: each.name for each in table.participants.all()}
        return _latest(table, kept[table.pk], logs[table.pk])._replace(names=names)

    return load_one


def _table(code: str) -> Table:
    if (table := log.table_row(code)) is None:
        raise NoSuchTable(code)
    _require_playable(table)
    return table


def _require_playable(table: Table) -> None:
    if table.game not in installed_games():
        raise NoSuchTable(table.code)
    if table.log_format > LOG_FORMAT or table.rules_version > installed_games()[table.game].version:
        logger.warning("Match %s was stored by a newer version.", table.public_id)
        raise NoSuchTable(table.code)


def _kept_replay(table: Table) -> replays.Replay | None:
    return None if table.damage else replays.find(table.pk)


def _skipped(kept: replays.Replay | None) -> int:
    """How many entries need not be read. The last few are read again, to compare."""
    return kept.last_entries[0].number - 1 if kept else 0


def _latest(table: Table, kept: replays.Replay | None, entries: list[Entry]) -> Match:
    # After a rollback, or once a backup has been restored, what was kept is no longer stored.
    known = len(kept.last_entries) if kept else 0
    if kept and kept.match.header == _header(table) and entries[:known] == kept.last_entries:
        match, begun_at = _last(kept.match, entries[known:]), kept.begun_at
        _check_against_row(table, match)
    else:
        entries = log.entries_after(table.pk, 0) if kept else entries
        match, begun_at = deque(_replay(table, entries), 1).pop(), time.monotonic()
    replays.keep(match, entries, begun_at)
    return match


def _replay(table: Table, entries: list[Entry]) -> Iterator[Match]:
    if not entries or entries[0].number != 1:
        raise damage.mark(table.pk, "Entry 1 is missing.")
    try:
        first = last = first_state(_header(table), entries[0])
        require_sound(first)
    except Exception as error:
        raise _unreadable(table.pk, entries[0], error) from error
    yield first
    for last in _following(first, entries[1:]):
        yield last
    _check_against_row(table, last)
    if table.damage:
        damage.unmark(table.pk)


def _check_against_row(table: Table, match: Match) -> None:
    # The row was read first, so it can be ahead of the log only if entries have been lost.
    stages = list(Stage)
    if table.stage in stages[stages.index(match.stage) + 1 :]:
        raise damage.mark(table.pk, f"Entry {match.version + 1} is missing.")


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
        give_way()
        if entry.number != match.version + 1:
            raise damage.mark(match.header.id, f"Entry {match.version + 1} is missing.")
        try:
            match = apply(match, entry)
            if match.revision == entry.number:
                require_sound(match)
        except Exception as error:
            raise _unreadable(match.header.id, entry, error) from error
        yield match


def _last(match: Match, entries: list[Entry]) -> Match:
    return deque(_following(match, entries), 1).pop() if entries else match


def _unreadable(table: int, entry: Entry, error: Exception) -> Refused:
    return damage.mark(table, f"Entry {entry.number} cannot be replayed: {error!a}", error)


def catch_up(match: Match) -> Match:
    """The match with the entries that have been stored since, or `match` itself if none has."""
    entries = log.entries_after(match.header.id, match.version)
    if any(entry.kind in ("join", "rename", "leave") for entry in entries):
        match = match._replace(names=log.names_at(match.header.id))
    return _last(match, entries)


def versions(tables: Sequence[int]) -> dict[int, int]:
    latest = LogEntry.objects.filter(table=OuterRef("pk")).order_by("-number").values("number")
    rows = Table.objects.filter(pk__in=tables).annotate(version=Subquery(latest[:1]))
    return {table: version or 0 for table, version in rows.values_list("pk", "version")}
