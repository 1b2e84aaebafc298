"""Fixtures for tests that share a database with running servers. Nothing is rolled back."""

import os
from functools import cache, partial

import pytest
from django.test.utils import setup_databases

from board_arcade import timing

from .servers import arcade_server
from .timing import PATIENT, SHORTENED, set_times


@cache
def _create_database():
    """Once for the process, although each folder's conftest has its own copy of the fixtures."""
    setup_databases(verbosity=0, interactive=False, serialized_aliases=[])


@pytest.fixture(scope="session", autouse=True)
def shared_database(django_test_environment, django_db_modify_db_settings, django_db_blocker):
    # Playwright keeps an event loop on this thread, which Django takes for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with django_db_blocker.unblock():
        _create_database()
        yield


def checked(server):
    with server:
        yield server
        assert "Traceback" not in server.output(), server.output()


@pytest.fixture(scope="session")
def server(shared_database):
    """Bots move at once."""
    yield from checked(arcade_server(DJANGO_SETTINGS_MODULE="tests.support.site.settings"))


@pytest.fixture
def own_server():
    """For a test that stops and starts it."""
    yield from checked(arcade_server())


@pytest.fixture
def times(server):
    """Makes `server` wait for ever for its players, and returns a way to shorten any time."""
    set_times(server, **PATIENT)
    yield partial(set_times, server)
    set_times(server, **{name: getattr(timing, name) for name in (*PATIENT, *SHORTENED)})
    set_times(server, BOT_DELAY=0)
