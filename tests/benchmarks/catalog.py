"""Times the catalog and the admin with 1,000 listings and 100,000 stored matches.

    python -m tests.benchmarks.catalog

Requests go through Django's test client and the ready-made site's middleware, on a temporary
database. The matches have no logs, which none of these pages reads.
"""

import argparse
import statistics
import time

from tests.support.scratch import set_up_scratch_site


def measure(client, path, repeats):
    from django.db import connection

    queries = []

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        assert client.get(path).status_code == 200, path
    times, cpu = [], time.process_time()
    for _ in range(repeats):
        began = time.perf_counter()
        client.get(path)
        times.append(1000 * (time.perf_counter() - began))
    cpu = 1000 * (time.process_time() - cpu) / repeats
    return len(queries), statistics.median(times), max(times), cpu


def report(listings, matches, repeats):
    from django.contrib.auth.models import User
    from django.test import Client

    from board_arcade.operations.daily_counts import roll_up
    from board_arcade.players.identity import GUEST_KEY
    from tests.support.cataloguing import LISTINGS, MATCHES, OPERATIONS, stock

    players = stock(listings, matches)
    roll_up()
    stranger, regular, admin = (Client(SERVER_NAME="localhost") for _ in range(3))
    session = regular.session
    session[GUEST_KEY] = players[0].pk.hex
    session.save()
    admin.force_login(User.objects.create_superuser("admin"))

    print(f"{listings:,} listings, {matches:,} matches, {repeats} requests a page\n")
    print("| Page | Queries | Median ms | Slowest ms | Mean CPU ms |\n|---|---|---|---|---|")
    for name, client, path in [
        ("Catalog", stranger, "/"),
        ("Catalog, returning player", regular, "/"),
        ("Catalog, last page", stranger, "/?page=9999"),
        ("Search in a category", stranger, "/?q=parchis&category=tactics"),
        ("Game page", regular, "/games/parchis/"),
        ("Admin: listings", admin, LISTINGS),
        ("Admin: matches", admin, MATCHES),
        ("Admin: match search", admin, f"{MATCHES}?q=stock-77"),
        ("Admin: operations", admin, OPERATIONS),
    ]:
        queries, median, slowest, cpu = measure(client, path, repeats)
        print(f"| {name} | {queries} | {median:.1f} | {slowest:.1f} | {cpu:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--listings", type=int, default=1000)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=30)
    arguments = parser.parse_args()
    set_up_scratch_site()
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        report(**vars(arguments))
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
