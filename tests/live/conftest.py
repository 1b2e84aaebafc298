"""The real times apply here, but no time passes until a test calls `clock.advance`."""

import logging
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager

import pytest
from django.db import connection, connections

from tests.support.in_process import Worker
from tests.support.virtual_time import Clock


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", clock.time)
    monkeypatch.setattr(time, "monotonic", clock.monotonic)
    return clock


@pytest.fixture
def own_database(db, tmp_path, monkeypatch):
    """A copy to commit to. A worker's thread cannot see into the transaction that `db` opens."""
    usual, path = connections["default"], tmp_path / "copy.sqlite3"
    if usual.vendor != "sqlite":
        pytest.skip("This copies a SQLite database. tests/cluster has sockets on PostgreSQL.")
    with (
        closing(sqlite3.connect(usual.settings_dict["NAME"])) as source,
        closing(sqlite3.connect(path)) as copy,
    ):
        copy.execute("PRAGMA synchronous=OFF")
        source.backup(copy)
    options = {**usual.settings_dict["OPTIONS"], "init_command": "PRAGMA synchronous=OFF"}
    config = {**usual.settings_dict, "NAME": str(path), "OPTIONS": options}
    monkeypatch.setitem(connections.settings, "default", config)
    connections["default"] = connections.create_connection("default")
    yield
    connections["default"].close()
    connections["default"] = usual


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
    """Makes writes such as `INSERT ON a_table` fail, by default with an OperationalError."""

    @contextmanager
    def failing(writes, failure="abs(-9223372036854775808)"):
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE TRIGGER failing BEFORE {writes} BEGIN SELECT {failure}; END")
            yield
            cursor.execute("DROP TRIGGER failing")

    return failing
