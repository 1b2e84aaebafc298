"""The app behind a host's routers. Its own database is SQLite here, and MariaDB in one test."""

from datetime import timedelta

import dj_database_url
import pytest
from django.contrib.auth.models import User
from django.core.handlers.base import BaseHandler
from django.core.management import call_command
from django.db import OperationalError, connections, transaction
from django.db.models import F
from django.test import Client, override_settings

from board_arcade.database import without_atomic_requests
from board_arcade.matches import commands
from board_arcade.models import DailyCount, Listing, Participant, Player, RollUp, Table
from board_arcade.operations import daily_counts
from board_arcade.operations.tidying import tidy
from board_arcade.results import finished_matches
from board_arcade.signals import match_started
from board_arcade.storage import notices, reading, signals, store
from tests.live.conftest import clock  # noqa: F401
from tests.support.cataloguing import LISTINGS, MATCHES, OPERATIONS, SLUGS
from tests.support.framing import (
    Frame,
    act,
    open_room,
    play_out,
    register_site,
    seats_of,
    start,
    voucher,
)
from tests.support.in_process import Worker
from tests.support.manual import defined_in
from tests.support.staging import Guest, is_over, stage, stored

from .connecting import connected, copy_of, sqlite_at

OWN_DATABASE = defined_in("operators/databases.md", "mysite/routers.py")["ArcadeRouter"]()


class Replica:
    """It never catches up: it has the tables, and none of a test's rows."""

    def db_for_read(self, model, **hints):
        return "replica" if model._meta.app_label == "board_arcade" else "default"


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    """Databases to copy: one with everything, and the two of the manual's router."""
    folder = tmp_path_factory.mktemp("databases")
    whole, users, arcade = (sqlite_at(folder / name) for name in ("whole", "users", "arcade"))
    with connected(default=whole):
        call_command("migrate", verbosity=0)
    with (
        connected(default=users, arcade=arcade),
        override_settings(DATABASE_ROUTERS=[OWN_DATABASE]),
    ):
        for alias in ("default", "arcade"):
            call_command("migrate", database=alias, verbosity=0, skip_checks=False)
    return {
        "replica": {"default": whole, "replica": whole},
        "own": {"default": users, "arcade": arcade},
    }


@pytest.fixture(params=["replica", "own"])
def alias(request, migrated, settings, tmp_path):
    """Sets up the databases and their router, and gives the alias that the app writes."""
    copies = {k: copy_of(v, tmp_path / k) for k, v in migrated[request.param].items()}
    is_own = request.param == "own"
    settings.DATABASE_ROUTERS = [OWN_DATABASE if is_own else Replica()]
    with connected(**copies):
        yield "arcade" if is_own else "default"


@pytest.fixture
def user(alias):
    return User.objects.create_superuser("ana")


@pytest.fixture
def ana(user):
    return signed_in(user)


@pytest.fixture
def started():
    """The matches whose start has been signalled so far."""
    heard = []

    def hear(match, **kwargs):
        heard.append(match)

    match_started.connect(hear)
    yield lambda: signals._courier.submit(list, heard).result(60)
    match_started.disconnect(hear)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def fail(*args, **kwargs):
    raise OperationalError("The disk is full.")


def test_people_join_leave_and_finish_and_the_result_has_the_user(user, ana):
    code, ben, cat = open_room(ana), Client(), Client()
    for guest in (ben, cat):
        assert act(guest, code, "join").status_code == 200
    assert act(cat, code, "leave").status_code == 200
    assert [seats_of(each, code) for each in (ana, ben, cat)] == [[0], [1], []]
    play_out(start(code))
    assert [seat.user for seat in finished_matches()[0].seats] == [user, None, None, None]
    for page in ("/", "/games/snakes-and-ladders/", f"/tables/{code}/record/"):
        assert ana.get(page).status_code == 200


def test_a_new_site_has_every_listing_published(alias):
    assert [each.slug for each in Listing.objects.public()] == SLUGS


def test_a_guest_keeps_a_seat_on_signing_in(user):
    code = open_room(client := Client())
    client.force_login(user)
    assert seats_of(signed_in(user), code) == [0]


def test_a_new_site_vouches_at_once(alias):
    site = register_site()
    code = open_room(Frame(site, voucher(site)))
    assert seats_of(Frame(site, voucher(site)), code) == [0]


def test_deleting_a_user_erases_the_name_and_frees_the_seat(user, ana):
    code = open_room(ana)
    act(Client(), code, "join", name="Ben")
    start(code)
    admin = signed_in(User.objects.create_superuser("admin"))
    assert admin.post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"}).status_code == 302
    assert [each.name for each in Participant.objects.all()] == ["Ben"]
    assert not reading.load(code).person_in(0)
    assert Player.objects.get().user_id is None


def test_a_fault_in_mid_commit_undoes_the_log_too(alias, monkeypatch):
    match = stage("ludo", [Guest()])
    monkeypatch.setattr(store, "project", fail)
    with pytest.raises(OperationalError):
        store.run(match, commands.Stop())
    assert (stored(match).stage, Table.objects.get().stage) == ("playing", "playing")


def test_news_and_signals_wait_for_the_commit_of_the_apps_database(
    ana, alias, started, monkeypatch
):
    news, code = [], open_room(ana)
    monkeypatch.setattr(notices, "local_listeners", [news.extend])
    with transaction.atomic(alias):
        match = start(code)
        assert news == started() == []
    assert news[-1] == (match.header.id, match.version)
    assert [each.id for each in started()] == [match.header.public_id]


def test_the_admin_edits_listings_and_ends_matches(ana):
    match, listing = stage("ludo", [Guest("Bo")]), Listing.objects.get(slug="ludo")
    listing.set_cover(b"picture")
    listing.save()
    assert Listing.objects.get(slug="ludo").cover_image == b"picture"
    fields = {"title": "Ludo", "slug": "new", "game": "ludo", "status": "published", "order": 1}
    ana.post(f"{LISTINGS}{listing.pk}/change/", {**fields, "categories": [1]})
    assert Client().get("/games/ludo/").url == "/games/new/"
    assert [each.pk for each in listing.categories.all()] == [1]

    assert "Bo" in ana.get(MATCHES).text
    ana.post(f"{MATCHES}{match.header.id}/moderate/", {"confirmed": ""})
    assert stored(match).ending == "stopped"
    assert ana.get(OPERATIONS).context["overall"]["plays"].started == 1


def test_tidying_counts_a_match_once_even_after_a_fault(alias, monkeypatch):
    stage("snakes-and-ladders", [Guest()], until=is_over)
    Table.objects.update(ended_at=F("ended_at") - timedelta(100))
    store_counts = daily_counts._store
    with monkeypatch.context() as patch:
        patch.setattr(daily_counts, "_store", lambda counts: fail(store_counts(counts)))
        with pytest.raises(OperationalError):
            tidy()
    assert tidy().matches == 1
    assert (DailyCount.objects.get().started, RollUp.objects.get().last_number) == (1, 1)


def test_views_stay_out_of_atomic_requests(alias):
    def view():
        return [each.alias for each in connections.all() if each.in_atomic_block]

    for each in connections.all():
        each.settings_dict["ATOMIC_REQUESTS"] = True
    assert alias in BaseHandler().make_view_atomic(view)()
    assert BaseHandler().make_view_atomic(without_atomic_requests(view))() == []


def test_a_worker_keeps_one_connection_and_replaces_it(user, alias, started, clock):  # noqa: F811
    guests = [Guest(), Guest()]
    match = stage("snakes-and-ladders", guests, start=False)

    def open_aliases():
        return [each.alias for each in connections.all() if each.connection]

    worker = Worker(clock)
    try:
        tabs = [worker.sit(match, guest) for guest in guests]
        Player.objects.filter(pk=guests[0].player).update(user=user.pk)
        (thread,) = worker.loop.executors - {None}
        tabs[0].send(do="start")
        for tab in tabs:
            tab.settle()
            tab.send(do="seed", seed="")
        tabs[0].expect(stage="playing")
        assert started()[0].seats[0].user == user
        assert thread.submit(open_aliases).result() == [alias]

        def break_connection():
            connections[alias].connection.close()
            # SQLite's always says that it is usable.
            connections[alias].is_usable = lambda: False

        thread.submit(break_connection).result()
        tabs[0].send(do="roll", after=0)
        assert tabs[1].expect(after=1)["die"]["seat"] == 0
    finally:
        worker.shut_down()


def test_a_database_that_enforces_foreign_keys_takes_users_from_another(
    migrated, mariadb, settings, tmp_path
):
    settings.DATABASE_ROUTERS = [OWN_DATABASE]
    users = copy_of(migrated["own"]["default"], tmp_path / "users")
    with connected(default=users, arcade=dj_database_url.parse(mariadb.create("routed"))):
        call_command("migrate", database="arcade", verbosity=0)
        user = User.objects.create(username="ana")
        play_out(start(open_room(signed_in(user))))
        assert finished_matches()[0].seats[0].user == user
        user.delete()
        assert not Participant.objects.exists()
