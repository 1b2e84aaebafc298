"""Times leaderboards, histories and rating on two databases, one ten times the other's size."""

import random
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import dj_database_url
import psycopg
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import ConnectionHandler

from board_arcade import results
from board_arcade.models import Listing, Participant
from board_arcade.standings import leaderboards
from tests.support.racing import rated_match, resign
from tests.support.services import Postgres

from .crowd import FORGOTTEN, LISTINGS, MATCHES_PER_ACCOUNT, fill

SIZES = (10_000, 100_000)
ROUNDS = 101
SLUG = LISTINGS[0]
# These speed up the filling only. A new connection does the measuring.
IN_BULK = {
    "sqlite": ["PRAGMA cache_size = -2000000", "PRAGMA foreign_keys = OFF"],
    "postgresql": ["SET session_replication_role = replica"],
}


def standings():
    with tempfile.TemporaryDirectory(prefix="arcade-standings-") as folder:
        usual = settings.DATABASES["default"]
        _compare("SQLite", [{**usual, "NAME": Path(folder, str(size))} for size in SIZES])
    with Postgres() as server, psycopg.connect(server.url, autocommit=True) as direct:
        for size in SIZES:
            direct.execute(f"CREATE DATABASE accounts_{size}")
        usual = dj_database_url.parse(server.url)
        _compare("PostgreSQL", [{**usual, "NAME": f"accounts_{size}"} for size in SIZES])


@contextmanager
def _on(database):
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


def _filled(accounts):
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        for statement in IN_BULK[connection.vendor]:
            cursor.execute(statement)
        crowd = fill(accounts)
        # PostgreSQL would soon do this by itself. Nothing does it for SQLite.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    connection.close()
    return crowd


def _compare(title, configs):
    with ExitStack() as stack:
        sites = []
        for size, config in zip(SIZES, configs, strict=True):
            database = ConnectionHandler({"default": config})["default"]
            with _on(stack.enter_context(closing(database))):
                sites.append((database, _cases(_filled(size))))
        _report(title, _measure(sites))


def _cases(crowd):
    """Each function prepares a call, and only the call is timed."""
    chance, listing = random.Random(2), Listing.objects.get(slug=SLUG)

    def anyone():
        return chance.choice(crowd.ordinary)

    def history(whose, is_later=False, listing=None):
        user, before = User.objects.get(pk=whose()), None
        if is_later:
            own = Participant.objects.filter(player__user=user).order_by("played_at")
            before = own[own.count() // 2].table.public_id
        return partial(results.matches_of, user, before=before, listing=listing)

    def rating():
        users = User.objects.filter(pk__in=chance.sample(crowd.ordinary, 2))
        return partial(resign, rated_match(SLUG, users))

    cases = {
        "`results.leaderboard`": lambda: partial(results.leaderboard, SLUG),
        "The page's list of ratings": lambda: partial(leaderboards.by_rating, listing, ""),
        "The page's list of wins": lambda: partial(leaderboards.by_wins, listing, ""),
    }
    for who, whose in (
        ("An ordinary user", anyone),
        ("A regular", lambda: crowd.regular),
        ("A regular with three players", lambda: crowd.regular_on_devices),
    ):
        cases[f"{who}, first page"] = partial(history, whose)
        cases[f"{who}, later page"] = partial(history, whose, is_later=True)
        if whose is not anyone:
            cases[f"{who}, old listing"] = partial(history, whose, listing=FORGOTTEN)
    return {**cases, "Ending and rating a match": rating}


def _measure(sites):
    """For each case, and in it for each size, the number of queries and the time of every run."""
    runs = defaultdict(lambda: [[] for _ in sites])
    for name in sites[0][1]:
        for turn in range(ROUNDS):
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


def _report(title, runs):
    sizes = " | ".join(f"{size * MATCHES_PER_ACCOUNT:,} matches" for size in SIZES)
    print(f"\n| {title} | Queries | {sizes} | At most 2 times |\n|---|---|---|---|---|")
    for name, both in runs.items():
        counts = sorted({count for each in both for count, _ in each})
        small, large = (median(milliseconds for _, milliseconds in each) for each in both)
        verdict = "met" if len(counts) == 1 and large <= 2 * small else "MISSED"
        print(
            f"| {name} | {' or '.join(map(str, counts))} | {small:.1f} ms | {large:.1f} ms | "
            f"{large / small:.2f}: {verdict} |"
        )
