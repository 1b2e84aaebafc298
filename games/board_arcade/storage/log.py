"""The rows of the log."""

from collections.abc import Mapping, Sequence

from django.db.models import Q

from board_arcade.database import app_connection
from board_arcade.matches.entries import Entry

from .models import LogEntry

COLUMNS = ("number", "kind", "data", "at")
# SQLite before 3.32 takes 999 values in a statement.
ROWS_AT_ONCE = 190


def entries_after(table: int, number: int) -> list[Entry]:
    rows = LogEntry.objects.filter(table=table, number__gt=number).order_by("number")
    return [Entry(*row) for row in rows.values_list(*COLUMNS)]


def entries_of_each(after: Mapping[int, int]) -> dict[int, list[Entry]]:
    """`entries_after` for several tables, in one query."""
    logs: dict[int, list[Entry]] = {table: [] for table in after}
    if wanted := [Q(table=table, number__gt=number) for table, number in after.items()]:
        rows = LogEntry.objects.filter(Q(*wanted, _connector=Q.OR)).order_by("table_id", "number")
        for row in rows.values_list("table", *COLUMNS):
            logs[row[0]].append(Entry(*row[1:]))
    return logs


def insert(rows: Sequence[tuple[int, Entry]]) -> None:
    """In SQL, because `bulk_create` spends several times as long on a row as the database does."""
    connection = app_connection()
    quoted, as_json = connection.ops.quote_name, connection.ops.adapt_json_value
    columns = ", ".join(map(quoted, ("table_id", *COLUMNS)))
    statement = f"INSERT INTO {quoted(LogEntry._meta.db_table)} ({columns}) VALUES "
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            values = [
                value
                for table, entry in some
                for value in (table, entry.number, entry.kind, as_json(entry.data, None), entry.at)
            ]
            cursor.execute(statement + ", ".join(["(%s, %s, %s, %s, %s)"] * len(some)), values)
