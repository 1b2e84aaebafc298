"""Games that take exactly two players, or as many as six."""

import pytest

from board_arcade.four.game import FourInARow
from board_arcade.storage import reading
from tests.support.cataloguing import play
from tests.support.listings import set_listing
from tests.support.staging import stored
from tests.support.visiting import Elements, path_of, press


class WithOneLevel(FourInARow):
    levels = {"normal": "Normal"}


def choices_of(name, response):
    found = (attrs for _, attrs in Elements(response.text).found if attrs.get("name") == name)
    return [attrs["value"] for attrs in found if attrs.get("type") == "radio"]


@pytest.mark.parametrize("slug", ["four-in-a-row", "backgammon"])
def test_a_game_for_two_offers_no_choice_of_seats(client, slug):
    page = client.get(f"/games/{slug}/")
    assert choices_of("players", page) == []
    assert choices_of("level", page) == ["easy", "normal", "hard"]
    assert "<details hidden>" not in page.text

    room = play(client, slug, room="")
    lobby = client.get(path_of(room))
    assert choices_of("seats", lobby) == []
    press(client, lobby, "configure", clock=0, level="hard")
    assert (stored(room).settings.level, stored(room).setup.seats) == ("hard", 2)


def test_a_game_with_nothing_to_choose_shows_no_options(client, settings):
    settings.BOARD_ARCADE = {"GAMES": [f"{__name__}.WithOneLevel"]}
    assert "<details hidden>" in client.get("/").text
    assert choices_of("level", client.get(path_of(play(client, "four-in-a-row", room="")))) == []


def test_a_game_without_dice_promises_none_and_opens_with_a_move(client):
    page = client.get("/games/four-in-a-row/")
    for each in (page, client.get(path_of(play(client, "four-in-a-row", room="")))):
        assert "Fair dice" not in each.text
    code = press(client, page, "move").redirect_chain[-1][0].split("/")[-2]
    assert reading.load(code).actions == 1


def test_a_game_for_six_says_so_everywhere(client, settings):
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.stones.Stones"]}
    set_listing("stones", title="Stones", game="stones")
    page = client.get("/games/stones/")
    assert "2\N{EN DASH}6 players" in page.text
    assert '"minValue": 2, "maxValue": 6' in page.text
    assert client.get("/catalog.json").json()["listings"][0]["players"] == [2, 3, 4, 5, 6]
    lobby = client.get(path_of(play(client, "stones", room="")))
    assert choices_of("players", page) == choices_of("seats", lobby) == list("23456")
    assert lobby.text.count("Empty seat") == 5
