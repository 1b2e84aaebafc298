"""Moves a site from SQLite to PostgreSQL with the manual's own commands."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime

import dj_database_url
import psycopg
import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from django.db import connection
from django.test import Client

from arcade.pages.models import Page
from board_arcade.catalog.covers import encode_cover
from board_arcade.matches.commands import Stop
from board_arcade.models import Category, Listing
from board_arcade.results import finished_matches
from board_arcade.storage import store
from tests.support.cataloguing import LISTINGS, cards, change, picture
from tests.support.framing import register_site
from tests.support.manual import manual
from tests.support.servers import ROOT, arcade_server
from tests.support.sockets import post_command, request
from tests.support.staging import Guest, is_over, next_face, stage, stored

from .connecting import connected, sqlite_at

PRINTED_URL = "postgres://arcade:password@db.internal/arcade"
(COMMANDS,) = re.findall(r"```sh\n([^`]*copy_sqlite\n)```", manual("operators/databases.md"))


class Site:
    def __init__(self, folder, url):
        self.file, self.url = folder / "arcade.sqlite3", url
        self.env = {"ARCADE_DATA_DIR": str(folder), "ARCADE_SECRET_KEY": settings.SECRET_KEY}

    def on_sqlite(self):
        return connected(default=sqlite_at(self.file))

    def on_postgresql(self):
        return connected(default=dict(dj_database_url.parse(self.url)))

    def run(self, commands=COMMANDS):
        script = commands.replace(PRINTED_URL, self.url)
        script = script.replace("board-arcade", f"'{sys.executable}' manage.py")
        env = {k: v for k, v in os.environ.items() if k in ("PATH", "PYTHONPATH")} | self.env
        return subprocess.run(
            ["sh", "-ec", script], cwd=ROOT, env=env, capture_output=True, text=True
        )


@pytest.fixture
def site(postgres, tmp_path):
    name = f"moved_{os.urandom(4).hex()}"
    with psycopg.connect(postgres.url, autocommit=True) as direct:
        direct.execute(f"CREATE DATABASE {name}")
    site = Site(tmp_path, postgres.url.removesuffix("postgres") + name)
    with site.on_sqlite():
        call_command("migrate", verbosity=0)
    return site


def every_row():
    def plain(row):
        return {k: bytes(v) if isinstance(v, memoryview) else v for k, v in row.items()}

    return {
        model._meta.label: sorted(map(plain, model._base_manager.values()), key=key_of(model))
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }


def key_of(model):
    return lambda row: str(row[model._meta.pk.attname])


def test_everything_arrives_exactly_and_play_goes_on(site):
    with site.on_sqlite():
        editor, editors = User.objects.create_user("ana", is_staff=True), Group.objects.create()
        editors.permissions.add(Permission.objects.get(codename="view_listing"))
        editor.groups.add(editors)
        deleted = User.objects.create_user("gone").pk
        User.objects.filter(pk=deleted).delete()
        (client := Client()).force_login(editor)
        register_site()
        Page.objects.create(url="/privacy/", title="Privacy").sites.add(settings.SITE_ID)
        Listing.objects.get(slug="parchis").delete()
        # As after an upgrade. Migrating the empty PostgreSQL publishes its own copy.
        Listing.objects.filter(slug="backgammon").update(status="draft")
        ludo = Listing.objects.get(slug="ludo")
        ludo.set_cover(encode_cover(picture()))
        when = datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)
        change(ludo, slug="ours", title="Ñu\t\\N 🎲", publish_at=when)
        guests = [Guest("Ben"), Guest("Eva")]
        stage("snakes-and-ladders", guests, seats=2, until=is_over)
        running = stage("snakes-and-ladders", guests, seats=2, until=lambda x: x.actions == 4)
        call_command("arcade_tidy", verbosity=0)
        before, results = every_row(), finished_matches()

    done = site.run()
    assert f"Copied {sum(map(len, before.values()))} rows" in done.stdout, done.stderr

    with site.on_postgresql():
        assert (every_row(), finished_matches()) == (before, results)
    with site.on_postgresql(), arcade_server(**site.env, DATABASE_URL=site.url) as server:
        assert client.get(LISTINGS).status_code == 200
        assert cards(client.get("/", {"q": "nu ours"})) == [ludo.title]
        assert cards(client.get("/", {"q": "backgammon"})) == []
        assert client.get(ludo.cover_url).content == ludo.cover_image

        roller = guests[running.position.turn]
        assert post_command(server, running, roller, do="roll", after=4)[0] == 200
        assert stored(running).last_play.faces[0] == next_face(running)
        store.run(stored(running), Stop())
        assert [each.number for each in finished_matches()] == [1, 2]
        assert request(server, "/games/ours/play/", roller, room="").status == 302
        assert User.objects.create_user("new").pk == deleted + 1
        new = Listing.objects.create(title="New", slug="new", game="ludo")
        new.categories.add(Category.objects.create(name="New", slug="new"))
        assert "Password:" not in server.output()

    assert "is in use" in site.run().stderr


def test_a_row_that_postgresql_refuses_is_named_and_the_move_can_be_tried_again(site):
    with site.on_sqlite():
        User.objects.create_user("ana")
        Category.objects.filter(slug="luck").update(name="a\0")
    assert "Nothing was copied: in board_arcade_category" in site.run().stderr
    with site.on_sqlite():
        Category.objects.filter(slug="luck").update(name="Luck")
    assert site.run().returncode == 0


def test_a_file_of_another_version_or_no_file_is_refused(site):
    copy = COMMANDS.splitlines()[-1]
    with site.on_sqlite(), connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'axes'")
    assert "Run migrate without DATABASE_URL" in site.run(copy).stderr
    assert "There is no file" in site.run(f"{copy} nowhere").stderr
    assert "Set DATABASE_URL" in site.run("board-arcade copy_sqlite").stderr
