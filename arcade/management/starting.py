"""What `serve` needs in order to start beside other workers, and to hold many sockets."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

if sys.platform != "win32":
    import fcntl
    import resource

OPEN_FILES = (65_536, 10_240)
# Any number, as long as every worker uses the same one.
ADVISORY_LOCK = int.from_bytes(b"arcade")
TRY_LOCK = {
    # The transaction is idle for as long as the migrations take.
    "postgresql": f"SELECT pg_try_advisory_xact_lock({ADVISORY_LOCK}), "
    "set_config('idle_in_transaction_session_timeout', '0', true)",
    # This one is released when the connection closes.
    "mysql": f"SELECT GET_LOCK('{ADVISORY_LOCK}', 0)",
}


def allow_many_sockets() -> None:
    """Each socket is an open file, and the usual soft limit is 1,024."""
    if sys.platform == "win32":
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and then refuses the larger number.
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if 0 <= soft < allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Workers that share a data folder or a database take turns at setting them up."""
    with (settings.DATA_DIR / "start.lock").open("w") as file:
        if sys.platform != "win32":
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(f"Cannot reach the database: {error}") from error
        with _database_lock():
            yield
    # No request ends on this thread, so it would keep one of the pool's connections for good.
    connection.close()


@contextmanager
def _database_lock() -> Iterator[None]:
    """Held by an open transaction, since PgBouncer keeps nothing else on one connection."""
    if connection.vendor not in TRY_LOCK:
        yield
        return
    # A second connection, because migrations commit.
    with closing(connection.copy()) as holder:
        holder.set_autocommit(False)
        # Asked again and again, because a migration may take longer than the lock timeout.
        while not _try_lock(holder):
            holder.rollback()
            time.sleep(0.2)
        try:
            yield
        finally:
            holder.rollback()


def _try_lock(holder: BaseDatabaseWrapper) -> bool:
    with holder.cursor() as cursor:
        cursor.execute(TRY_LOCK[holder.vendor])
        return bool(cursor.fetchone()[0])
