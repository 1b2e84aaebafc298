"""Moves a site to PostgreSQL. dumpdata would round times and clash with the built-in listings."""

from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

SOURCE = "copied_sqlite"


class Command(BaseCommand):
    help = "Copy everything from the site's SQLite file to the empty PostgreSQL of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        usual = settings.DATA_DIR / "arcade.sqlite3"
        parser.add_argument("file", nargs="?", type=Path, default=usual, help=f"Default: {usual}")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy to.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
        connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: config})[SOURCE]
        try:
            with closing(connections[SOURCE]) as source:
                rows = self.copy(source)
        except DatabaseError as error:
            # PostgreSQL's further lines may quote a row.
            raise CommandError(f"Nothing was copied: {str(error).splitlines()[0]}") from error
        self.stdout.write(f"Copied {rows} rows from {file}.")

    def copy(self, source: BaseDatabaseWrapper) -> int:
        if connection.introspection.table_names() and _has_been_used():
            raise CommandError("That PostgreSQL database is in use. Create an empty one.")
        call_command("migrate", verbosity=0, interactive=False)
        if _migrations(source) != _migrations(connection):
            raise CommandError("The file is of another version. Run migrate without DATABASE_URL.")
        every = [x for x in apps.get_models(include_auto_created=True) if not x._meta.proxy]
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in every)
        # Foreign keys are checked at the commit, so the tables may come in any order.
        with transaction.atomic(SOURCE), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            # This removes what the migrations added, such as the built-in listings.
            cursor.execute(f"TRUNCATE {tables}")
            rows = sum(_copy_table(model, cursor) for model in every)
            _copy_sequences(source, cursor, every)
        return rows


def _has_been_used() -> bool:
    tables = connection.introspection.table_names()
    made_by_people = [apps.get_model("auth.User"), apps.get_model("board_arcade.Table")]
    return any(x._meta.db_table in tables and x._base_manager.exists() for x in made_by_people)


def _migrations(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def _copy_table(model: type[models.Model], cursor: Any) -> int:
    """By COPY, which unlike saving a model sends no signal and stamps no time."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    quote, count = connection.ops.quote_name, 0
    stored = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    table, columns = model._meta.db_table, ", ".join(quote(str(x.column)) for x in fields)
    try:
        with (
            connection.wrap_database_errors,
            cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in stored.iterator(200):
                values = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(x, connection) for field, x in values])
                count += 1
    except DatabaseError as error:
        raise DatabaseError(f"in {table}, {error}") from error
    return count


def _copy_sequences(source: BaseDatabaseWrapper, cursor: Any, every: list[Any]) -> None:
    """From SQLite's own counters, so that a deleted user's id is not given out again."""
    with source.cursor() as counters:
        counters.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(counters.fetchall())
    for model in every:
        if last := last_ids.get(model._meta.db_table):
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [model._meta.db_table, model._meta.pk.column, last],
            )
