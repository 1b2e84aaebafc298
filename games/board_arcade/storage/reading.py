"""Reads a match from its log."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence

from django.db.models import OuterRef, Subquery

from board_arcade.database import app_connection, select
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches.entries import Entry, apply, first_state, require_sound
from board_arcade.matches.state import Header, Match, Stage

from . import damage, log, replays
from .models import HEADER_COLUMNS, LOG_FORMAT, LogEntry, Table

logger = logging.getLogger(__name__)

# All that a replay needs of a table's row.
COLUMNS = (
    *HEADER_COLUMNS,
    "game",
    "rules_version",
    "log_format",
    "locked",
    "secret",
    "stage",
    "damage",
)


class NoSuchTable(LookupError):
    """No table has this code, or what is installed cannot play it."""


def history(code: str) -> list[Match]:
    """The match after each entry, oldest first. It raises `Damaged` where the log breaks."""
    table = _table(code)
    return _named(_replay(table, log.entries_after(table.pk, 0)), _names(table.pk))


def latest_states(code: str) -> list[Match]:
    """The last few of `history`, for which a recent replay is taken further if there is one."""
    table = _table(code)
    kept = _kept_replay(table)
    entries = log.entries_after(table.pk, kept.unchecked if kept else 0)
    return _named(_latest(table, kept, entries), _names(table.pk))


def load(code: str) -> Match:
    return latest_states(code)[-1]


def loader_for(tables: Sequence[Table]) -> Callable[[Table], Match]:
    """`load` for tables that were fetched with their participants. It takes one query for all."""
    kept = {table.pk: _kept_replay(table) for table in tables}
    logs = log.entries_of_each({pk: each.unchecked if each else 0 for pk, each in kept.items()})

    def load_one(table: Table) -> Match:
        _require_playable(table)
        names = {each.number: each.name for each in table.participants.all()}
        return _latest(table, kept[table.pk], logs[table.pk])[-1]._replace(names=names)

    return load_one


def _table(code: str) -> Table:
    connection = app_connection()
    columns = ", ".join(map(connection.ops.quote_name, COLUMNS))
    sql = f"SELECT {columns} FROM board_arcade_table WHERE code = %s"
    if not (found := list(Table.objects.raw(sql, [code], using=connection.alias))):
        raise NoSuchTable(code)
    table = found[0]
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


def _latest(table: Table, kept: replays.Replay | None, entries: list[Entry]) -> list[Match]:
    if kept and kept.agrees_with(_header(table), entries):
        states = [*kept.states, *_following(kept.states[-1], entries[len(kept.entries) :])]
        _check_against_row(table, states[-1])
        replay = replays.Replay(entries, states, kept.begun_at)
    else:
        entries = log.entries_after(table.pk, 0) if kept else entries
        replay = replays.Replay(entries, _replay(table, entries), time.monotonic())
    replays.keep(table.pk, replay)
    return replay.states[-replays.STATES_KEPT :]


def _named(states: list[Match], names: dict[int, str]) -> list[Match]:
    return [match._replace(names=names) for match in states]


def _replay(table: Table, entries: list[Entry]) -> list[Match]:
    if not entries or entries[0].number != 1:
        raise damage.mark(table.pk, "Entry 1 is missing.")
    try:
        first = first_state(_header(table), entries[0])
        require_sound(first)
    except Exception as error:
        raise _unreadable(table.pk, entries[0], error) from error
    states = [first, *_following(first, entries[1:])]
    _check_against_row(table, states[-1])
    if table.damage:
        damage.unmark(table.pk)
    return states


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


def catch_up(match: Match) -> list[Match]:
    """The states that have followed `match`, oldest first."""
    entries = log.entries_after(match.header.id, match.version)
    if any(entry.kind in ("join", "rename", "leave") for entry in entries):
        match = match._replace(names=_names(match.header.id))
    return list(_following(match, entries))


def _names(table: int) -> dict[int, str]:
    return dict(
        select("SELECT number, name FROM board_arcade_participant WHERE table_id = %s", table)
    )


def versions(tables: Sequence[int]) -> dict[int, int]:
    latest = LogEntry.objects.filter(table=OuterRef("pk")).order_by("-number").values("number")
    rows = Table.objects.filter(pk__in=tables).annotate(version=Subquery(latest[:1]))
    return {table: version or 0 for table, version in rows.values_list("pk", "version")}
