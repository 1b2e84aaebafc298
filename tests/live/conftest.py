"""The real times apply here, but no time passes until a test calls `clock.advance`."""

import logging
import time
from contextlib import ExitStack, contextmanager

import pytest
from django.db import connection

from tests.databases.connecting import connected, copy_of, rows_put_back
from tests.support.in_process import Worker
from tests.support.virtual_time import Clock

FAILURES = {
    "sqlite": {
        "error": "SELECT abs(-9223372036854775808)",
        "conflict": "SELECT RAISE(ABORT, 'taken')",
    },
    "mysql": {
        "error": "SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1114",
        "conflict": "SIGNAL SQLSTATE '23000' SET MYSQL_ERRNO = 1062",
    },
}


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", clock.time)
    monkeypatch.setattr(time, "monotonic", clock.monotonic)
    return clock


@pytest.fixture
def own_database(db, tmp_path):
    """One to commit to. A worker's thread cannot see into the transaction that `db` opens."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        with connected(default=copy_of(config, tmp_path / "copy.sqlite3")):
            yield
    elif connection.vendor == "mysql":
        with connected(default=config), rows_put_back():
            yield
    else:
        pytest.skip("This needs SQLite or MariaDB. tests/cluster has sockets on PostgreSQL.")


@pytest.fixture
def new_worker(own_database, clock, settings, caplog):
    """Starts a worker whose bots move at once. The test fails if it logs an error."""
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "BOT_DELAY": 0}
    with ExitStack() as stack:

        def new_worker():
            worker = Worker(clock)
            stack.callback(worker.shut_down)
            return worker

        yield new_worker
    records = caplog.get_records("call") + caplog.records
    assert [each for each in records if each.exc_info or each.levelno >= logging.ERROR] == []


@pytest.fixture
def worker(new_worker):
    return new_worker()


@pytest.fixture
def failing(own_database):
    """Makes writes such as `INSERT ON a_table` fail, with an "error" or a "conflict"."""

    @contextmanager
    def failing(writes, failure="error"):
        statement = FAILURES[connection.vendor][failure]
        with connection.cursor() as cursor:
            cursor.execute(
                f"CREATE TRIGGER failing BEFORE {writes} FOR EACH ROW BEGIN {statement}; END"
            )
            try:
                yield
            finally:
                cursor.execute("DROP TRIGGER failing")

    return failing
