"""What `serve` needs in order to start beside other workers, and to hold many sockets."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection

if sys.platform != "win32":
    import fcntl
    import resource

# Twisted's 50 would make most of a crowd that reconnects at once wait for TCP to try again.
BACKLOG = 4096
OPEN_FILES = (65_536, 10_240)
# Any number, as long as every worker uses the same one.
ADVISORY_LOCK = int.from_bytes(b"arcade")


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
    if connection.vendor != "postgresql":
        yield
        return
    # Asked again and again, because a migration may take longer than the lock timeout.
    while not _call("pg_try_advisory_lock"):
        time.sleep(0.2)
    try:
        yield
    finally:
        _call("pg_advisory_unlock")


def _call(function: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [ADVISORY_LOCK])
        return bool(cursor.fetchone()[0])
