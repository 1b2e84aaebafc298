"""Marks each test with what it needs, so that `pytest -m` can choose among them.

A folder that starts real servers cannot share a process with the other tests. It is collected only
when its path or its mark is asked for.
"""

import re
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
SERVER_FOLDERS = {
    "browser": "chromium",
    "host_pages": "chromium",
    "other_browsers": "firefox_and_webkit",
    "cluster": "postgres_and_redis",
    "databases": "mariadb_and_postgres",
    "hosts": "wheel",
}
RULES_FOLDERS = {
    *("backgammon", "dominoes", "fivedice", "four", "ludo", "snakes"),
    *("engine", "matches", "script", "training"),
}


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask about a path that is on its command line."""
    mark = collection_path.parent == TESTS and SERVER_FOLDERS.get(collection_path.name)
    if mark and mark not in re.findall(r"\w+", config.getoption("markexpr")):
        return True
    return None


def pytest_itemcollected(item):
    folder = next((each.name for each in item.path.parents if each.parent == TESTS), None)
    if folder in SERVER_FOLDERS:
        item.add_marker(SERVER_FOLDERS[folder])
    elif item.get_closest_marker("django_db") or "db" in item.fixturenames:
        item.add_marker(pytest.mark.database)
    elif folder in RULES_FOLDERS:
        item.add_marker(pytest.mark.rules)
