"""What is stored comes back the same, and matches only itself, on every database."""

import pytest
from django.test import Client

from board_arcade.models import Listing, LogEntry, Player, Table
from board_arcade.storage import reading
from tests.support.framing import open_room
from tests.support.staging import Guest, stage, stored

pytestmark = pytest.mark.django_db


def test_times_and_the_largest_numbers_keep_every_digit():
    table = stage("ludo", [Guest()]).header.id
    entry = {"at": 1798374879.2087443, "data": {"id": 2**63 - 1, "at": 1798374879.2087443}}
    LogEntry.objects.filter(table=table, number=1).update(**entry)
    assert LogEntry.objects.values("at", "data").get(table=table, number=1) == entry

    row = Table.objects.get()
    for row.pk, row.code in [(2**63 - 1, "A"), (2**63 - 2, "B")]:
        row.save()
    assert reading.versions([2**63 - 1]) == {2**63 - 1: 0}


def test_a_name_may_be_forty_emoji():
    assert list(stored(stage("ludo", [Guest("🎲" * 40)])).names.values()) == ["🎲" * 40]


def test_a_code_is_found_only_as_it_is_written():
    code = stage("ludo", [Guest()]).header.code
    Table.objects.update(code="ABCDE2345")
    for other in (code, "abcde2345", "ABCDE2345 "):
        with pytest.raises(reading.NoSuchTable):
            reading.load(other)


def test_a_slug_that_changes_case_is_a_new_slug(client):
    listing = Listing.objects.get(slug="ludo")
    assert client.get("/games/LUDO/").status_code == 404
    listing.slug = "LUDO"
    listing.save()
    assert client.get("/games/LUDO/").status_code == 200
    assert client.get("/games/ludo/").url == "/games/LUDO/"


def test_a_guests_id_is_a_uuid_that_mariadb_takes():
    for letter in "abcdef":
        client = Client()
        client.cookies["csrftoken"] = letter * 32
        open_room(client)
    assert [player.pk.version for player in Player.objects.all()] == [4] * 6
