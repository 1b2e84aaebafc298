"""A table's row, names and log, in plain SQL because every action and every request comes here."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from board_arcade.database import app_connection
from board_arcade.matches.entries import Entry

from .models import HEADER_COLUMNS, LogEntry, Table

COLUMNS = "table_id, number, kind, data, at"
SELECT = f"SELECT {COLUMNS} FROM board_arcade_logentry"
DATA: Any = LogEntry._meta.get_field("data")
# SQLite before 3.32 takes 999 values in a statement.
ROWS_AT_ONCE = 190
# All that a replay needs of a table's row.
TABLE_COLUMNS = (
    *HEADER_COLUMNS,
    "game",
    "rules_version",
    "log_format",
    "locked",
    "secret",
    "stage",
    "damage",
)


def table_row(code: str) -> Table | None:
    connection = app_connection()
    columns = ", ".join(map(connection.ops.quote_name, TABLE_COLUMNS))
    sql = f"SELECT {columns} FROM board_arcade_table WHERE code = %s"
    return next(iter(Table.objects.raw(sql, [code], using=connection.alias)), None)


def names_at(table: int) -> dict[int, str]:
    return dict(
        _select("SELECT number, name FROM board_arcade_participant WHERE table_id = %s", [table])
    )


def dismissals_at(tables: list[int]) -> list[tuple[int, str]]:
    """Each of these tables with each player who has taken it off their lists."""
    sql = "SELECT table_id, player_id FROM board_arcade_participant WHERE dismissed AND table_id IN"
    rows = _select(f"{sql} ({', '.join(['%s'] * len(tables))})", tables)
    # Some databases give a UUID, and others its digits.
    return [(table, str(player).replace("-", "")) for table, player in rows]


def entries_after(table: int, number: int) -> list[Entry]:
    return entries_of_each({table: number})[table]


def entries_of_each(after: Mapping[int, int]) -> dict[int, list[Entry]]:
    """Each table's entries after the given number, in one query."""
    logs: dict[int, list[Entry]] = {table: [] for table in after}
    if wanted := " OR ".join(["(table_id = %s AND number > %s)"] * len(after)):
        rows = _select(f"{SELECT} WHERE {wanted} ORDER BY number", [*chain(*after.items())])
        for table, number, kind, data, at in rows:
            logs[table].append(Entry(number, kind, DATA.from_db_value(data, None, None), at))
    return logs


def _select(sql: str, values: list[int]) -> list[tuple[Any, ...]]:
    with app_connection().cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def insert(rows: Sequence[tuple[int, Entry]]) -> None:
    connection = app_connection()
    as_json, name = connection.ops.adapt_json_value, connection.ops.quote_name
    statement = f"INSERT INTO {name(LogEntry._meta.db_table)} ({COLUMNS}) VALUES "
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            values = [
                value
                for table, entry in some
                for value in (table, entry.number, entry.kind, as_json(entry.data, None), entry.at)
            ]
            cursor.execute(statement + ", ".join(["(%s, %s, %s, %s, %s)"] * len(some)), values)
