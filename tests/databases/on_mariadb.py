"""Puts Django's test database on MariaDB.

pytest -p tests.databases.on_mariadb -m database
"""

import os
from importlib.util import find_spec

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.servers import free_port  # noqa: E402
from tests.support.services import MariaDB  # noqa: E402

PORT = free_port()
# Set on import, because pytest-django reads the settings before any fixture runs.
if find_spec("MySQLdb"):
    os.environ["DATABASE_URL"] = f"mysql://root@127.0.0.1:{PORT}/arcade"


@pytest.fixture(scope="session", autouse=True)
def on_mariadb():
    from django.db import connection

    with MariaDB(PORT) as server:
        assert connection.vendor == "mysql"
        server.create("arcade")
        # What many hosts have. It ignores case, accents and spaces at the end.
        connection.settings_dict["TEST"].update(CHARSET="utf8mb4", COLLATION="utf8mb4_unicode_ci")
        yield
