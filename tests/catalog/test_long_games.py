"""Choosing more seats or a longer match, beside Play and in a room."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from board_arcade.catalog.searching import search_text
from board_arcade.hosting import open_table
from board_arcade.models import Listing, Table
from tests.support.hosting import match_of, signed_in, users
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db

MIGRATION = import_module("board_arcade.migrations.0026_backgammon_matches")


def test_a_lobby_of_six_says_how_long_it_will_take_and_one_of_four_does_not():
    guest = Guest()
    for seats in (4, 6):
        room = stage("ludo", [guest], seats=seats, solo=False, start=False)
        page = client_of(guest).get(path_of(room)).text
        assert ("“Quick game” it takes" in page) == (seats == 6)


@pytest.mark.parametrize("locked", [[], ["points"]])
def test_players_choose_the_length_of_a_match_unless_it_is_locked(client, locked):
    Listing.objects.filter(slug="backgammon").update(locked=locked)
    page = client.get("/games/backgammon/").text
    assert ('type="radio" name="option-points" value="5"' in page) == (not locked)
    client.post("/games/backgammon/play/", {"option-points": "5"})
    assert Table.objects.get().options == {"points": "1" if locked else "5"}
    assert ("· To 5" in client.get("/games/backgammon/").text) == (not locked)


def test_a_host_reserves_six_seats_in_three_teams():
    table = open_table("parchis", users(*"ABCDEF"), options={"teams": True})
    assert match_of(table).setup.turns.teams() == ((0, 3), (1, 4), (2, 5))


@pytest.mark.parametrize("is_reworded", [False, True])
def test_the_upgrade_corrects_only_our_own_words_about_the_cube(is_reworded):
    editor, (before, after) = (
        SimpleNamespace(connection=connection),
        (MIGRATION.BEFORE, MIGRATION.AFTER),
    )
    MIGRATION.reword(after, before, apps, editor)
    own = f"Club night! {before['en']}"
    if is_reworded:
        Listing.objects.filter(slug="backgammon").update(description=own)
    MIGRATION.reword(before, after, apps, editor)
    listing = Listing.objects.get(slug="backgammon")
    assert listing.description == (own if is_reworded else after["en"])
    assert "3, 5 o 7" in listing.translations["es"]["description"]
    assert listing.search_text == search_text(listing)


@pytest.mark.parametrize(("points", "reserve"), [("1", "2 minutes"), ("7", "14 minutes")])
def test_a_rated_table_states_its_own_reserve(points, reserve):
    ana, bo = users("Ana", "Bo")
    Listing.objects.filter(slug="backgammon").update(has_leaderboard=True)
    table = open_table("backgammon", [ana, bo], options={"points": points}, rated=True)
    assert f"a reserve of {reserve}." in signed_in(ana).get(table.url).text
