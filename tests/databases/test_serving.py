"""The ready-made site with DATABASE_URL on MariaDB, and through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction

from arcade import environment
from arcade.management import starting
from board_arcade.models import Listing
from tests.support.servers import arcade_server, wait_until
from tests.support.services import PgBouncer
from tests.support.socket_fixtures import sit, tabs  # noqa: F401
from tests.support.sockets import post_command, request
from tests.support.staging import Guest, stage, stored

from .connecting import connected


@pytest.fixture(params=["mariadb", "session", "transaction"], scope="module")
def url(request):
    """The address of an empty database."""
    if request.param == "mariadb":
        yield request.getfixturevalue("mariadb").create("served")
        return
    postgres, name = request.getfixturevalue("postgres"), f"by_{request.param}"
    with psycopg.connect(postgres.url, autocommit=True) as direct:
        direct.execute(f"CREATE DATABASE {name}")
    with PgBouncer(postgres, name, request.param) as pgbouncer:
        yield pgbouncer.url


@contextmanager
def as_the_site(url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", url)
        config = environment.database(settings.DATA_DIR)
    with connected(default=config):
        try:
            yield
        finally:
            connection.close()
            if connection.vendor == "postgresql":
                connection.close_pool()


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_workers_start_together_and_play(url, tmp_path, sit):  # noqa: F811
    shared = {"DATABASE_URL": url, "ARCADE_SECRET_KEY": settings.SECRET_KEY}
    workers = [arcade_server(ARCADE_DATA_DIR=str(tmp_path / name), **shared) for name in "ab"]
    with ExitStack() as stack, as_the_site(url):
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, workers))
        assert User.objects.count() == 1
        assert [request(each, "/health/").status for each in workers] == [200, 200]

        guests = [Guest(), Guest()]
        match = stage("snakes-and-ladders", guests, seats=2)
        ana, ben = (sit(workers[0], match, guest) for guest in guests)
        ana.send(do="roll", after=0)
        turn = ben.expect(after=1)["turn"]
        assert post_command(workers[1], match, guests[turn], do="roll", after=1)[0] == 200
        assert stored(match).actions == 2

        # The admin's forms and dumpdata read in this way.
        assert [ask("SELECT 1") for _ in Listing.objects.iterator(1)] == [1] * 7
        assert "Traceback" not in "".join(each.output() for each in workers)


def test_the_start_up_lock_keeps_others_out_until_it_is_released(url):
    def is_free():
        with transaction.atomic():
            return starting._try_lock(connection)

    with as_the_site(url):
        with starting._database_lock():
            assert not any(is_free() for _ in range(3))
        wait_until(is_free)
        if connection.vendor == "postgresql":
            # One that stayed on a connection of PgBouncer's would keep out the next worker.
            assert ask("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == 0


@pytest.mark.parametrize(
    ("query", "seconds"), [("", "3s"), ("?options=-c%20lock_timeout=9s", "9s")]
)
def test_a_direct_connection_has_the_timeouts_unless_its_address_has_others(
    postgres, query, seconds
):
    with as_the_site(postgres.url + query):
        assert ask("SHOW lock_timeout") == seconds
        assert ask("SHOW idle_in_transaction_session_timeout") == "1min"


def test_session_pooling_keeps_the_lock_timeout(postgres):
    with PgBouncer(postgres, "postgres", "session") as pgbouncer, as_the_site(pgbouncer.url):
        assert ask("SHOW lock_timeout") == "3s"


def test_mariadb_has_a_lock_timeout(mariadb):
    with as_the_site(mariadb.create("hasty")):
        assert ask("SELECT @@innodb_lock_wait_timeout") == 3
