"""Times the same calls on two sites, one ten times the other's size."""

import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median

import dj_database_url
import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import ConnectionHandler

from tests.support.services import Postgres

from . import crowd

SIZES = (10_000, 100_000)
# These speed up the filling only. A new connection does the measuring.
IN_BULK = {
    "sqlite": ["PRAGMA cache_size = -2000000", "PRAGMA foreign_keys = OFF"],
    "postgresql": ["SET session_replication_role = replica"],
}


def compare_sizes(cases, rounds, sizes=SIZES, fill=crowd.fill):
    """`cases` takes a crowd, and names functions that each prepare a call to be timed."""
    with tempfile.TemporaryDirectory(prefix="arcade-sizes-") as folder:
        usual = settings.DATABASES["default"]
        configs = [{**usual, "NAME": Path(folder, str(size))} for size in sizes]
        _compare("SQLite", configs, cases, rounds, sizes, fill)
    with Postgres() as server, psycopg.connect(server.url, autocommit=True) as direct:
        for size in sizes:
            direct.execute(f"CREATE DATABASE accounts_{size}")
        usual = dj_database_url.parse(server.url)
        configs = [{**usual, "NAME": f"accounts_{size}"} for size in sizes]
        _compare("PostgreSQL", configs, cases, rounds, sizes, fill)


@contextmanager
def _on(database):
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


def _filled(accounts, fill):
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        for statement in IN_BULK[connection.vendor]:
            cursor.execute(statement)
        filled = fill(accounts)
        # PostgreSQL would soon do this by itself. Nothing does it for SQLite.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    connection.close()
    return filled


def _compare(title, configs, cases, rounds, sizes, fill):
    with ExitStack() as stack:
        sites = []
        for size, config in zip(sizes, configs, strict=True):
            database = ConnectionHandler({"default": config})["default"]
            with _on(stack.enter_context(closing(database))):
                sites.append((database, cases(_filled(size, fill))))
        _report(title, sizes, _measure(sites, rounds))


def _measure(sites, rounds):
    """For each case, and in it for each size, the number of queries and the time of every run."""
    runs = defaultdict(lambda: [[] for _ in sites])
    for name in sites[0][1]:
        for turn in range(rounds):
            # The sizes take turns, and turns at going first, so a slow spell falls on both.
            for index in (turn % 2, 1 - turn % 2):
                database, cases = sites[index]
                with _on(database):
                    runs[name][index].append(_run(cases[name]()))
    return runs


def _run(call):
    queries = []

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        began = time.perf_counter()
        answer = call()
        milliseconds = 1000 * (time.perf_counter() - began)
    assert answer
    return len(queries), milliseconds


def _report(title, sizes, runs):
    columns = " | ".join(f"{size * crowd.MATCHES_PER_ACCOUNT:,} matches" for size in sizes)
    print(f"\n| {title} | Queries | {columns} | Ratio |\n|---|---|---|---|---|")
    for name, both in runs.items():
        counts = sorted({count for each in both for count, _ in each})
        small, large = (median(milliseconds for _, milliseconds in each) for each in both)
        print(
            f"| {name} | {' or '.join(map(str, counts))} | {small:.1f} ms | {large:.1f} ms | "
            f"{large / small:.2f} |"
        )
