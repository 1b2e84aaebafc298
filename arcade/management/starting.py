"""What `serve` needs in order to start beside other workers, and to hold many sockets."""

import hashlib
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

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


def collect_static_files() -> IO[bytes]:
    """Points STATIC_ROOT at a folder named after its files, so that no other version writes there.

    Deletes the folders that no worker uses. This one is safe while the returned file is open.
    """
    digest = hashlib.sha256(repr(settings.STORAGES).encode())
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    settings.STATIC_ROOT = root = Path(settings.STATIC_ROOT, digest.hexdigest()[:16])
    # Made last, so that a start that was cut short is done again.
    if not (mark := root.with_suffix(".lock")).exists():
        shutil.rmtree(root, ignore_errors=True)
        call_command("collectstatic", verbosity=0, interactive=False)
        mark.touch()
    locks.lock(in_use := mark.open("rb"), locks.LOCK_SH)
    for other in set(root.parent.glob("*.lock")) - {mark}:
        with other.open("ab") as file:
            is_unused = locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        if is_unused:
            other.unlink()
            shutil.rmtree(other.with_suffix(""), ignore_errors=True)
    return in_use


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Workers that share a data folder or a database take turns at setting them up."""
    with (settings.DATA_DIR / "start.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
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
