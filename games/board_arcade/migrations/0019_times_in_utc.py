"""Without USE_TZ, times were stored in local time, where an hour repeats. Now they are in UTC."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import migrations
from django.utils import timezone

from board_arcade.moments import CONVERTIBLE_YEARS, MomentField

FIELDS: dict[tuple[str, str], MomentField[Any, Any]] = {
    ("listing", "publish_at"): MomentField(
        "publish at", blank=True, null=True, help_text="Counts only while it is scheduled."
    ),
    ("participant", "played_at"): MomentField(null=True),
    ("player", "created_at"): MomentField(auto_now_add=True),
    ("standing", "rated_at"): MomentField(default=timezone.now),
    ("table", "ended_at"): MomentField("ended", db_index=True, null=True),
    ("table", "opened_at"): MomentField("opened", db_index=True),
    ("table", "started_at"): MomentField("started", null=True),
}
# The models whose times were copied from a table's log, and their key to that table.
TABLE_KEYS = {"table": "pk", "participant": "table"}
BATCH = 2000


def to_utc(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    log = apps.get_model("board_arcade", "LogEntry")._base_manager.using(connection.alias)

    def converted(local: datetime, table: int | None) -> Any:
        if is_repeated := local.year in CONVERTIBLE_YEARS and _is_repeated(local):
            later = local.replace(fold=1).timestamp()
            at_later = log.filter(table=table, at__range=(later - 0.001, later + 0.001))
            local = local.replace(fold=int(at_later.exists()))
        # PostgreSQL has every other time right.
        if connection.features.supports_timezones and not is_repeated:
            return None
        return MomentField().get_db_prep_value(local, connection)

    _rewrite(apps, connection, converted)


def to_local_time(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection

    def converted(utc: datetime, table: int | None) -> Any:
        return connection.ops.adapt_datetimefield_value(MomentField().from_db_value(utc))

    if not connection.features.supports_timezones:
        _rewrite(apps, connection, converted)


def _is_repeated(local: datetime) -> bool:
    return local.replace(fold=0).timestamp() < local.replace(fold=1).timestamp()


def _rewrite(apps: Any, connection: Any, converted: Any) -> None:
    """Replaces each stored time by `converted(time, table)`, unless that is None."""
    if settings.USE_TZ:
        return
    for name, field in FIELDS:
        model = apps.get_model("board_arcade", name)
        names = map(connection.ops.quote_name, (model._meta.db_table, field, "id"))
        statement = "UPDATE {} SET {} = %s WHERE {} = %s".format(*names)
        rows = model._base_manager.using(connection.alias).exclude(**{field: None})
        table_key = TABLE_KEYS.get(name)
        for batch in _batches(rows.values_list("pk", field, *filter(None, [table_key]))):
            changes = [
                (new, model._meta.pk.get_db_prep_value(row[0], connection))
                for row in batch
                if (new := converted(row[1], row[2] if table_key else None))
            ]
            with connection.cursor() as cursor:
                cursor.executemany(statement, changes)


def _batches(rows: Any) -> Iterator[list[Any]]:
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1][0]).order_by("pk")[:BATCH])


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0018_look")]

    operations = [
        migrations.RunPython(to_utc, to_local_time, atomic=True),
        # The columns keep their type, so SQLite need not copy its tables.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField(*key, field) for key, field in FIELDS.items()]
        ),
    ]
