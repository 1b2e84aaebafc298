"""These tests make their own databases and commit to them, without pytest-django's."""

import pytest

from tests.support.services import MariaDB, Postgres


@pytest.fixture(scope="session", autouse=True)
def unblocked(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def mariadb():
    with MariaDB() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server
