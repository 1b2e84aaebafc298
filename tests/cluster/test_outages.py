"""PostgreSQL or Redis fails under two workers."""

import json
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from redis import Redis

from board_arcade.matches.commands import Roll
from board_arcade.storage import store
from board_arcade.storage.models import Lease, Table
from board_arcade.storage.notices import GROUP
from tests.support.cluster_fixtures import both_ways_round
from tests.support.clusters import set_pool, stopped
from tests.support.servers import wait_until
from tests.support.sockets import Tab, pass_for, post_command, request
from tests.support.staging import Guest, next_face, stage, stored
from tests.support.timing import set_times

pytestmark = [pytest.mark.xdist_group("cluster"), both_ways_round]

SNAKES = "snakes-and-ladders"
WRITTEN = ("board_arcade_logentry", "board_arcade_lease", "board_arcade_counter", "django_session")


@contextmanager
def disk_full(tables=WRITTEN, when="true"):
    """Writes fail with the error that a full disk gives."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END'"
        )
        try:
            for table in tables:
                cursor.execute(
                    f"CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON {table} "
                    f"FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION no_space()"
                )
            yield
        finally:
            for table in tables:
                cursor.execute(f"DROP TRIGGER IF EXISTS no_space ON {table}")
            cursor.execute("DROP FUNCTION no_space")


def database_down(cluster):
    """Requests give up at once. One that does so too soon afterwards is simply tapped again."""
    for worker in cluster.workers:
        set_pool(worker, timeout=0.1)
    return stopped(cluster.postgres)


@pytest.fixture
def table(cluster, sit):
    """Makes a match, and gives it with its first player and a tab on each worker."""

    def table():
        guests = [Guest(), Guest()]
        match = stage(SNAKES, guests, seats=2)
        tabs = [sit(w, match, guest) for w, guest in zip(cluster.workers, guests, strict=True)]
        return match, guests[0], *tabs

    return table


def keep_rolling(tab, watcher):
    """Tap until the first roll is through, and return the face that the watcher saw."""

    def tap():
        tab.send(do="roll", after=0)
        tab.send(do="nothing")
        tab.expect("refused", code="malformed")
        return tab.expect()["after"]

    wait_until(tap, seconds=90)
    return watcher.expect(after=1)["die"]["face"]


@pytest.mark.parametrize("fault", ["down", "full"])
def test_players_wait_for_the_database_and_then_get_the_same_roll(cluster, table, tabs, fault):
    one, two = cluster.workers
    match, guest, ana, ben = table()
    signed = pass_for(one, match.header.code, guest)
    with database_down(cluster) if fault == "down" else disk_full():
        tabs.append(late := Tab(two, match.header.code))
        late.send(**{"pass": signed})
        ana.send(do="roll", after=0)
        status, answer = post_command(two, match, guest, do="roll", after=0)
        assert (status, answer["refused"]["code"]) == (503, "unavailable")
        page = request(one, "/games/ludo/play/", guest, room="")
        assert (page.status, "Please wait" in page.text) == (503, True)
        assert ana.expect("refused")["code"] == late.expect("refused")["code"] == "unavailable"
        assert late.close_code() == 4503
        assert request(one, "/games/snakes-and-ladders/play/", guest, players=2).status == 503
        if fault == "down":
            for path in ("/catalog.json", "/sitemap.xml", "/sign-in/", "/example/", "/admin/"):
                assert request(one, path, guest).status == 503, path
            health = request(one, "/health/")
            assert (health.status, json.loads(health.text)["database"]) == (503, "down")
        assert not any(message.get("after") for message in ana.messages + ben.messages)

    assert keep_rolling(ana, ben) == next_face(match)
    assert stored(match).tallies[0].dice == 1
    assert match.header.code not in one.output() + two.output()


def test_play_goes_on_without_redis(cluster, table):
    match, _, ana, ben = table()
    with stopped(cluster.redis):
        health = request(cluster.workers[0], "/health/")
        assert (health.status, json.loads(health.text)["redis"]) == (200, "down")
        ana.send(do="roll", after=0)
        assert ben.expect(after=1)["die"]["face"] == next_face(match)
    with Redis.from_url(cluster.redis.url) as redis:
        wait_until(lambda: redis.pubsub_numsub(f"asgi__group__{GROUP}")[0][1] == 2)


def test_a_table_that_cannot_be_saved_fails_alone(table):
    (broken, _, victim, _), *others = (table() for _ in range(3))
    with disk_full(["board_arcade_logentry"], f"NEW.table_id = {broken.header.id}"):
        # Sent together, so that they can share a commit.
        for tab in (others[0][2], victim, others[1][2]):
            tab.send(do="roll", after=0)
        assert victim.expect("refused")["code"] == "unavailable"
        for match, _, _, ben in others:
            assert ben.expect(after=1)["die"]["face"] == next_face(match)


LOCKS = {
    "an uncommitted roll": lambda match, guest: store.run(stored(match), Roll(0), guest.players),
    "its row": lambda match, guest: Table.objects.select_for_update().get(pk=match.header.id),
    "its leases": lambda match, guest: list(
        Lease.objects.select_for_update().filter(table=match.header.id)
    ),
}


def test_locked_tables_wait_by_themselves_and_play_on_afterwards(cluster, table):
    """The workers never give up here, so a wait that held up other tables would never end."""
    locked, (match, _, ana, ben) = [table() for _ in LOCKS], table()
    with transaction.atomic():
        for lock, (each, guest, victim, _) in zip(LOCKS.values(), locked, strict=True):
            lock(each, guest)
            victim.send(do="roll", after=0)
        lease = Lease.objects.filter(table=match.header.id).values_list("until", flat=True)
        renewed_at = min(lease.all())
        wait_until(lambda: min(lease.all()) > renewed_at)
        ana.send(do="roll", after=0)
        assert ben.expect(after=1)["die"]["face"] == next_face(match)
        assert not any(message.get("after") for each in locked[:2] for message in each[2].messages)
        transaction.set_rollback(True)
    for each, _, victim, watcher in locked:
        assert watcher.expect(after=1)["die"]["face"] == next_face(each)
        assert [told["code"] for told in victim.messages if "code" in told] == ["malformed"]


def test_a_table_that_stays_locked_is_told_to_wait(cluster, table):
    match, guest, ana, ben = table()
    set_times(cluster.workers[0], LOCK_PATIENCE=0.05, REQUEST_LOCK_WAIT=0.01)
    with transaction.atomic():
        LOCKS["its row"](match, guest)
        assert ana.refusal(do="roll", after=0) == "unavailable"
        assert post_command(cluster.workers[0], match, guest, do="roll", after=0)[0] == 503
    assert keep_rolling(ana, ben) == next_face(match)
