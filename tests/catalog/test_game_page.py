"""On a game's page, the board, the options and the links to the guide agree."""

import pytest

from board_arcade.matches.state import TableSettings
from board_arcade.models import Table
from board_arcade.storage import reading
from tests.support.framing import JSON
from tests.support.staging import Guest, stage, stored
from tests.support.visiting import client_of, post_json, press

HARD_FOR_THREE = {"players": 3, "level": "hard", "colour": "blue", "option-quick": "on"}


def under_way(guest, **options):
    return stage("ludo", [guest], until=lambda match: match.actions == 9, **options)


def choose(client, slug="ludo", **choices):
    return client.post(f"/games/{slug}/play/", {"show": "", **choices}, follow=True)


def shown_code(page):
    return page.context["table"]["config"].get("code")


@pytest.mark.parametrize("path", ["/games/ludo/", "/embed/ludo/", "/embed/ludo/part/"])
def test_a_reload_after_new_game_shows_the_new_one(path):
    ana = Guest()
    under_way(ana)
    match, client = under_way(ana), client_of(ana)
    post_json(client, match, do="rematch")
    assert shown_code(client.get(path)) == stored(match).sequel


def test_choices_set_up_the_board_and_the_guide_without_opening_a_table(client):
    page = choose(client, **HARD_FOR_THREE)
    assert not Table.objects.exists()
    card = page.context["card"]
    assert (card["players"], card["level"], card["colour"].colour) == (3, "hard", "blue")
    assert page.text.count('href="/games/ludo/guide/?option-quick=True"') >= 2
    assert 'href="/games/ludo/guide/"' not in page.text

    press(client, page, "roll")
    match = reading.load(Table.objects.get().code)
    assert (match.setup.seats, match.settings.level) == (3, "hard")
    assert (match.setup.sides[0].colour, match.setup.options["quick"]) == ("blue", True)


def test_the_options_are_those_of_the_match_that_is_resumed():
    ana = Guest()
    under_way(ana, seats=2, quick=True, table_settings=TableSettings(level="easy"))
    page = client_of(ana).get("/games/ludo/")
    card = page.context["card"]
    assert (card["players"], card["level"], card["switches"]) == (2, "easy", ["Quick game"])
    assert page.context["guide_url"] == "/games/ludo/guide/?option-quick=True"


@pytest.mark.parametrize("other", [{"players": 3}, {"level": "hard"}, {"colour": "blue"}])
def test_a_match_under_way_waits_while_other_options_are_chosen(other):
    ana = Guest()
    match, client = under_way(ana), client_of(ana)
    page = choose(client, **other)
    assert shown_code(page) is None
    assert "A game under way stays as it is" in page.text
    assert shown_code(choose(client, colour="red")) == match.header.code


def test_snakes_shows_the_full_table_that_it_opens_with(client):
    client.post("/games/snakes-and-ladders/play/", {"players": 2})
    page = client.get("/games/snakes-and-ladders/")
    assert page.context["card"]["players"] == len(page.context["table"]["seats"]) == 4


def test_impossible_choices_are_explained_with_and_without_a_script(client):
    fields = {"show": "", "players": 2, "option-teams": "on"}
    problem = "Teams need four or six players."
    assert client.post("/games/ludo/play/", fields, headers=JSON).json() == {"problem": problem}
    assert problem in client.post("/games/ludo/play/", fields).text
