"""The admin's search on databases that sort text as a language does, which most do."""

import dj_database_url
import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from board_arcade.models import Table
from board_arcade.operations.match_search import search
from tests.support.staging import Guest, stage

from .connecting import connected, new_database, sqlite_at


@pytest.fixture(params=["sqlite", "postgres", "mariadb"])
def empty(request, tmp_path):
    if request.param == "sqlite":
        return sqlite_at(tmp_path / "empty")
    server = request.getfixturevalue(request.param)
    if request.param == "mariadb":
        return new_database(server)
    with psycopg.connect(server.url, autocommit=True) as direct:
        direct.execute(
            "CREATE DATABASE spanish TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'es'"
        )
    return {**dj_database_url.parse(server.url), "NAME": "spanish"}


def store_as_earlier_versions_did():
    apps = MigrationExecutor(connection).migrate([("board_arcade", "0015_seat_code_passes")]).apps
    tables, players, people = (
        apps.get_model("board_arcade", name).objects for name in ("Table", "Player", "Participant")
    )
    same = {"game": "ludo", "rules_version": 1, "solo": False, "options": {}, "listed": False}
    same |= {"seats": 2, "free_seats": 0, "opened_at": timezone.now()}
    cup = tables.create(id=1, code="1", listing_slug="lunch-cup", **same)
    tables.create(id=2, code="2", title="At tea", titles={"es": "La merienda"}, **same)
    people.create(table=cup, number=2, player=players.create(), name="Álvaro Núñez")


def test_stored_and_new_matches_are_found_by_the_start_of_any_word(empty):
    with connected(default=empty):
        store_as_earlier_versions_did()
        call_command("migrate", verbosity=0)
        names = ["Ángel", "de ÁNGELA", "Ang el", "İ" * 40, "\ufdfa" * 40, "Bo 🎲", "Bo 🎯"]
        ids = [stage("ludo", [Guest(name)]).header.id for name in names]
        for term, expected in {
            **{"alvaro": [1], "NUÑEZ": [1], "lunch-cup": [1], "tea": [2], "merienda": [2]},
            **{"ángel": ids[:2], "ii": ids[3:4], names[4]: ids[4:5], "🎲": ids[5:6], "bo": ids[5:]},
        }.items():
            assert {table.pk for table in search(Table.objects.all(), term)} == {*expected}, term
        call_command("migrate", "board_arcade", "0015", verbosity=0)
