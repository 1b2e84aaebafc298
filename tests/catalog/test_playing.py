import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from board_arcade.display.naming import table_title
from board_arcade.matches import commands
from board_arcade.matches.state import BOT, Stage
from board_arcade.models import Listing, Table
from board_arcade.storage import reading, store
from tests.support.cataloguing import change, play
from tests.support.staging import stored
from tests.support.visiting import path_of, post_json

CHANGES = {
    "closed": lambda listing: change(listing, no_new_games=True),
    "hidden": lambda listing: change(listing, status="draft"),
    "retired": lambda listing: change(listing, status="retired"),
    "deleted": lambda listing: listing.delete(),
}


def refusal(response):
    return (response.json()["refused"] or {}).get("code")


def configure(client, match, **options):
    fields = {f"option-{name}": value for name, value in options.items()}
    return refusal(post_json(client, match, do="configure", seats=4, clock=30, **fields))


def test_one_tap_seats_a_guest_against_three_bots(client):
    match = play(client, "parchis")
    assert match.seats[1:] == (BOT, BOT, BOT)
    assert match.stage is Stage.SEEDING
    assert (match.setup.options["board"], table_title(match)) == ("parchis", "Parchís")


def test_choices_are_remembered_for_each_listing(client):
    play(client, "ludo", players=2, colour="blue", **{"option-quick": ["false", "on"]})
    shown = {card["listing"].slug: card for card in client.get("/").context["cards"]}
    ludo = shown["ludo"]
    assert (ludo["players"], ludo["colour"].colour, ludo["switches"]) == (2, "blue", ["Quick game"])
    assert (shown["parchis"]["players"], shown["parchis"]["switches"]) == (4, [])


def test_one_visitors_choices_are_not_shown_to_another(client):
    play(client, "ludo", players=3)
    assert 'value="3" checked' in client.get("/").text
    assert 'value="3" checked' not in Client().get("/").text


def test_impossible_choices_are_explained(client):
    page = client.post("/games/ludo/play/", {"players": 2, "option-teams": "on"})
    assert page.status_code == 400
    assert "Teams need four or six players." in page.text
    assert not Table.objects.exists()


def test_beside_play_a_preset_can_be_changed_and_a_lock_cannot(client, quick_teams):
    page = client.get("/games/quick-teams/")
    assert re.search(r'<input type="checkbox"[^>]* name="option-quick" checked', page.text)
    assert not re.search(r'<input type="checkbox"[^>]* name="option-teams"', page.text)
    assert page.context["card"]["seat_counts"] == (4, 6)
    assert play(client, "quick-teams").setup.options["quick"] is True

    options = play(client, "quick-teams", **{"option-quick": "false", "option-teams": "false"})
    assert (options.setup.options["quick"], options.setup.options["teams"]) == (False, True)
    assert 'name="option-quick" checked' not in client.get("/").text


def test_a_lobby_keeps_the_locks_that_it_opened_with(client, quick_teams):
    room = play(client, "quick-teams", room="")
    change(quick_teams, locked=[], options={"board": "parchis"})
    lobby = client.get(path_of(room)).text
    assert lobby.count("fixed for this game") == 2
    assert '<input type="hidden" name="option-teams" value="on">' in lobby

    assert configure(client, room, board="ludo") == "option_locked"
    assert configure(client, room, board="parchis", teams="on") == "option_locked"
    assert stored(room).setup.options == room.setup.options
    assert configure(client, room, board="ludo", teams="on") is None
    assert stored(room).setup.options["quick"] is False


def test_a_built_in_room_switches_board_and_title(client):
    room = play(client, "ludo", room="")
    assert configure(client, room, board="parchis") is None
    assert table_title(stored(room)) == "Parchís"


@pytest.mark.usefixtures("bilingual")
def test_a_table_keeps_its_listings_title_in_each_language(client, quick_teams):
    change(quick_teams, translations={"es": {"title": "Ludo rápido"}})
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    room = play(client, "quick-teams", room="")
    quick_teams.delete()
    assert "<title>Ludo rápido" in client.get(path_of(room)).text
    assert "Ludo rápido" in client.get("/").text
    english = client.get(path_of(room), headers={"Accept-Language": "en"})
    assert "<title>Quick team Ludo" in english.text


@pytest.mark.parametrize("what", CHANGES)
def test_a_match_goes_on_without_its_listing_but_nothing_new_opens(client, quick_teams, what):
    match = play(client, "quick-teams")
    CHANGES[what](quick_teams)

    assert refusal(post_json(client, match, do="rematch")) == "no_new_games"
    assert refusal(post_json(client, match, do="roll", after=0)) is None
    assert stored(match).actions == 1
    for path in (path_of(match), path_of(match, "guide"), "/"):
        assert "Quick team Ludo" in client.get(path).text
    for verb in ("play", "first-tap"):
        asked = client.post(f"/games/quick-teams/{verb}/", headers={"Accept": "application/json"})
        assert refusal(asked) == "no_new_games"
    assert Table.objects.count() == 1


def test_a_closed_listing_says_so_in_place_of_its_buttons(client):
    Listing.objects.filter(slug="ludo").update(no_new_games=True)
    page = client.get("/").text
    assert (page.count("Play now"), page.count("No new games for now")) == (6, 1)


def test_a_rematch_survives_a_new_slug_and_keeps_the_locks(client, quick_teams):
    match = play(client, "quick-teams")
    store.run(match, commands.Stop())
    change(quick_teams, slug="renamed")
    assert refusal(post_json(client, match, do="rematch")) is None
    assert reading.load(stored(match).sequel).header.locked == ("board", "teams")


def test_a_match_is_listed_as_just_opened_for_its_first_minute(client):
    play(client, "ludo")
    assert "just now" in client.get("/").text
    Table.objects.update(opened_at=F("opened_at") - timedelta(minutes=2))
    assert "2\xa0minutes ago" in client.get("/").text
