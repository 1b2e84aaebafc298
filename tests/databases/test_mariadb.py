"""What only MariaDB can show. on_mariadb.py runs the ordinary tests there."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import dj_database_url
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, connections, models

from board_arcade.matches import commands
from board_arcade.models import Listing, Participant, Player
from board_arcade.storage import store
from tests.live.conftest import clock  # noqa: F401
from tests.support.in_process import Worker
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage, stored

from .connecting import connected, rows_put_back


@pytest.fixture(scope="module")
def upgraded(mariadb):
    """Made by release 0.1 in MariaDB's old default character set, and then migrated."""
    config = dj_database_url.parse(mariadb.create("upgraded", "latin1_swedish_ci"))
    with connected(default=config):
        call_command("migrate", "board_arcade", "0004", verbosity=0)
        Player.objects.create(site="blog", subject="josé")
        call_command("migrate", verbosity=0)
    return config


@pytest.fixture(autouse=True)
def database(upgraded):
    with connected(default=upgraded), rows_put_back():
        yield


def ask(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def test_an_existing_database_keeps_its_text_and_learns_to_tell_it_apart():
    assert Listing.objects.get(slug="parchis").title == "Parchís"
    ids = ["josé", "jose", "JOSÉ", "josé ", "😀"]
    assert [each for each in ids if Player.objects.filter(subject=each)] == ["josé"]
    assert stored(stage("ludo", [Guest("Ana 🎲")])).names == {2: "Ana 🎲"}


def test_the_later_listings_arrive_as_drafts():
    drafts = Listing.objects.filter(status="draft", categories__slug="tactics")
    assert [each.translations["es"]["title"] for each in drafts] == [
        "Cuatro en línea",
        "Backgammon",
        "Cinco dados",
        "Dominó",
    ]


def test_every_text_column_is_exact_and_otherwise_as_its_model_says():
    """A migration that adds a table with text must do for it what 0006 does."""
    for model in apps.get_app_config("board_arcade").get_models():
        columns = {row[0]: row[1:4] for row in ask(f"SHOW FULL COLUMNS IN {model._meta.db_table}")}
        for field in model._meta.local_fields:
            if isinstance(field, models.CharField | models.TextField):
                kind, collation, null = columns[field.column]
                assert collation in ("utf8mb4_nopad_bin", "utf8mb4_0900_bin"), field
                assert (kind, null == "YES") == (field.db_type(connection), field.null)


def test_players_are_still_indexed_by_user():
    assert "user_id" in [row[4] for row in ask("SHOW INDEX IN board_arcade_player")]


@pytest.mark.parametrize("level", ["read committed", "repeatable read"])
def test_two_who_join_at_once_do_not_deadlock(upgraded, monkeypatch, level):
    room = stage("ludo", [Guest("Ana")], solo=False, start=False)
    has_inserted, may_go_on, project = Event(), Event(), store.project

    def pause_then_project(decision):
        has_inserted.set()
        assert may_go_on.wait(60)
        project(decision)

    def join(guest):
        try:
            store.run(room, commands.Join(guest.player, guest.name), guest.players)
        finally:
            connections.close_all()

    monkeypatch.setattr(store, "project", pause_then_project)
    config = {**upgraded, "OPTIONS": {"isolation_level": level}}
    with connected(default=config), ThreadPoolExecutor() as threads:
        first = threads.submit(join, Guest("Ben"))
        assert has_inserted.wait(60)
        second = threads.submit(join, Guest("Cat"))
        wait_until(lambda: ask("SHOW STATUS LIKE 'Innodb_row_lock_current_waits'")[0][1] != "0")
        may_go_on.set()
        first.result(), second.result()
    names = Participant.objects.order_by("seat").values_list("name", flat=True)
    assert list(names) == ["Ana", "Ben", "Cat"]


@pytest.mark.parametrize("mode", ["STRICT_ALL_TABLES", "TRADITIONAL"])
def test_a_worker_plays_in_every_strict_mode(upgraded, clock, mode):  # noqa: F811
    with connected(default={**upgraded, "OPTIONS": {"init_command": f"SET sql_mode = '{mode}'"}}):
        guests, worker = [Guest(), Guest()], Worker(clock)
        try:
            tab = worker.sit(stage("snakes-and-ladders", guests), guests[0])
            tab.send(do="roll", after=0)
            tab.expect(after=1)
        finally:
            worker.shut_down()


def test_a_worker_goes_on_after_the_server_has_closed_its_connection(clock):  # noqa: F811
    guests, worker = [Guest(), Guest()], Worker(clock)
    try:
        tab = worker.sit(stage("snakes-and-ladders", guests), guests[0])
        ((idle,),) = ask(
            "SELECT id FROM information_schema.processlist "
            "WHERE db = DATABASE() AND id > CONNECTION_ID()"
        )
        ask("KILL %s", idle)
        tab.send(do="roll", after=0)
        assert tab.expect(after=1)["die"]["seat"] == 0
    finally:
        worker.shut_down()
