"""Transactions that give up on a locked row soon, so that other tables need not wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, transaction

from board_arcade import timing
from board_arcade.database import Locked, app_connection

POSTGRESQL_LOCK_TIMEOUT = "55P03"
MYSQL_LOCK_TIMEOUT = 1205


@contextmanager
def writing(hardly_waits: bool = False) -> Iterator[None]:
    """A transaction that raises `Locked` rather than wait long for a row.

    `hardly_waits` is for the thread that all a worker's tables share.
    Start with a write, because SQLite will not wait for its lock after a read.
    """
    connection = app_connection()
    # A host's own transaction keeps the host's timeout.
    is_ours = connection.get_autocommit()
    try:
        with transaction.atomic(connection.alias):
            if is_ours and (statement := _timeout(connection, hardly_waits)):
                with connection.cursor() as cursor:
                    cursor.execute(statement)
            yield
    except OperationalError as error:
        # psycopg 3 and psycopg 2 name the code differently.
        codes = (getattr(error.__cause__, name, None) for name in ("sqlstate", "pgcode"))
        if POSTGRESQL_LOCK_TIMEOUT in codes or error.args[:1] == (MYSQL_LOCK_TIMEOUT,):
            raise Locked("A row is locked.") from error
        raise


def _timeout(connection: Any, hardly_waits: bool) -> str:
    """The statement that limits the wait for a lock, for which the ORM has no word."""
    if connection.vendor == "postgresql":
        seconds = timing.SHARED_LOCK_WAIT if hardly_waits else timing.REQUEST_LOCK_WAIT
        # LOCAL, because PgBouncer may hand the connection on after the transaction.
        return f"SET LOCAL lock_timeout = {round(seconds * 1000)}"
    # This outlasts the transaction, so it is only for the connection that a worker keeps.
    if connection.vendor == "mysql" and hardly_waits:
        # It counts whole seconds, and MySQL refuses the 0 that MariaDB takes.
        return f"SET innodb_lock_wait_timeout = {0 if connection.mysql_is_mariadb else 1}"
    return ""
