"""What `serve` and `release` need to start beside other workers, and to hold many sockets."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

if sys.platform != "win32":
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
    """Raises the limit on open files, which is usually 1,024. Each socket is one."""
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


def site_address(otherwise: str = "") -> str:
    """Where visitors find the site, without a last slash. `otherwise` stands for its origin."""
    origin = settings.BOARD_ARCADE["PUBLIC_URL"] or otherwise
    return f"{origin}{settings.FORCE_SCRIPT_NAME or ''}".rstrip("/")


def require_migrations() -> None:
    with _connected():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `board-arcade release` first.")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Processes that share a database take turns at setting it up."""
    with _sqlite_lock(), _connected(), _database_lock():
        yield


@contextmanager
def _connected() -> Iterator[None]:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Cannot reach the database: {error}") from error
    yield
    # No request ends on this thread, so it would keep one of the pool's connections for good.
    connection.close()


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    """SQLite has no lock that outlasts a commit, so a file beside the database is the lock."""
    if connection.vendor != "sqlite":
        yield
        return
    path = Path(connection.settings_dict["NAME"]).with_name("start.lock")
    try:
        file = path.open("w")
    except OSError as error:
        raise CommandError(
            f"Cannot write in {path.parent}, the folder of the SQLite database ({error.strerror}). "
            "Check DATABASE_URL, or the owner of the folder's files."
        ) from error
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """Locks out other workers in a transaction, which PgBouncer keeps on one connection."""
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
