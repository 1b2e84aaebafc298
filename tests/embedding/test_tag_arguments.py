"""The seats, level and options that a host gives to {% arcade_game %}."""

import re
from html import unescape

import pytest

from board_arcade.storage import reading
from tests.support.framing import JSON, config_in
from tests.support.listings import set_listing
from tests.support.tags import render
from tests.support.visiting import Elements, press

pytestmark = pytest.mark.django_db

HARD = 'players=2 level="hard" quick=True'


def tag(arguments, slug="ludo"):
    return render(f'{{% arcade_game "{slug}" {arguments} %}}')


def source_of(arguments, slug="ludo"):
    return unescape(re.search(r'data-source="(.*?)"', tag(arguments, slug))[1])


def first_tap(client, source):
    opened = client.post(config_in(client.get(source))["urls"]["act"], headers=JSON)
    code = config_in(opened)["code"]
    for fields in ({"do": "seed", "seed": "ab" * 16}, {"do": "roll", "after": 0}):
        client.post(f"/tables/{code}/act/", fields, headers=JSON)
    return reading.load(code)


def choices_of(match):
    return match.setup.seats, match.settings.level, match.setup.options["quick"]


@pytest.mark.parametrize("arguments", [HARD, 'players="2" level=" Hard " quick="on" walls=unset'])
def test_the_first_tap_opens_the_match_that_the_tag_asks_for(client, arguments):
    assert choices_of(first_tap(client, source_of(arguments))) == (2, "hard", True)


def test_an_argument_that_repeats_the_preset_still_beats_the_visitors_last_choices(client):
    client.post("/games/ludo/play/", {"option-quick": "on", "room": ""})
    assert choices_of(first_tap(client, source_of("quick=False"))) == (4, "normal", False)


def test_an_unlocked_board_can_be_chosen_and_is_not_remembered(client):
    set_listing("ludo", locked=[], options={"walls": True})
    match = first_tap(client, source_of('board="parchis"'))
    assert (match.setup.options["board"], match.setup.options["walls"]) == ("parchis", False)
    assert (
        'name="option-board" value="parchis"'
        in client.get("/games/ludo/?option-board=parchis").text
    )
    client.post("/games/ludo/play/", {"option-board": "parchis", "players": 2})
    assert "option-board" not in client.get("/").text


def test_a_locked_board_cannot_be_posted_either(client):
    set_listing("ludo", locked=["board"])
    url = client.post("/games/ludo/play/", {"option-board": "parchis"}).url
    assert reading.load(url.split("/")[2]).setup.options["board"] == "ludo"


def test_without_scripts_every_form_brings_them_to_the_games_page(client):
    forms = re.findall(r'<form[^>]*action="/games/ludo/".*?</form>', tag(HARD), re.DOTALL)
    forms = [form for form in forms if 'name="confirmed"' not in form]
    sent = [
        {x["name"]: x.get("value", "") for name, x in Elements(form).found if name == "input"}
        for form in forms
    ]
    assert {(each["players"], each["level"], each["option-quick"].lower()) for each in sent} == {
        ("2", "hard", "true")
    }

    first_tap(client, source_of(""))
    for fields in sent:
        assert "2 players · Red · Hard · Quick game" in client.get("/games/ludo/", fields).text
    page = client.get("/games/ludo/", sent[0])
    assert choices_of(reading.load(config_in(press(client, page, "roll"))["code"])) == (
        2,
        "hard",
        True,
    )


def test_two_tags_of_a_listing_each_keep_their_own_match_and_room(client):
    sources = [source_of(HARD), source_of('players=2 level="easy"')]
    codes = [first_tap(client, source).header.code for source in sources]
    assert [config_in(client.get(source))["code"] for source in sources] == codes
    assert len(set(codes)) == 2

    rooms = [
        client.post("/games/ludo/play/", {"room": "", **fields}, headers=JSON).json()["part"]
        for fields in ({}, {"players": 2})
    ]
    assert [reading.load(part.split("/")[2]).setup.seats for part in rooms] == [4, 2]
    assert not any(card["is_changed"] for card in client.get("/").context["cards"])


@pytest.mark.parametrize(
    ("slug", "arguments", "cause", "kept"),
    [
        (
            "ludo",
            "player=2 quick=1",
            "player=2 is ignored. The arguments are: theme, players,",
            "?option-quick=true",
        ),
        ("ludo", "players=7", "It can be: 2, 3, 4, 5, 6.", ""),
        ("ludo", 'level="<b>"', "It can be: easy, normal, hard.", ""),
        ("ludo", 'quick="maybe"', "It can be: true, false.", ""),
        ("ludo", "walls=True players=3", "That option is locked.", "?players=3"),
        ("ludo", "teams=True players=3", "Teams need four or six players.", ""),
        ("parchis", "three_tries=True", "three_tries needs board='ludo'.", ""),
        ("snakes-and-ladders", 'level="hard"', "bots have no levels", ""),
    ],
)
def test_a_bad_argument_tells_the_owner_why_and_the_game_still_shows(
    settings, caplog, slug, arguments, cause, kept
):
    set_listing("ludo", locked=["walls"])
    assert source_of(arguments, slug) == f"/embed/{slug}/part/{kept}"
    assert cause in caplog.text
    assert cause not in unescape(tag(arguments, slug))
    settings.DEBUG = True
    assert cause in unescape(tag(arguments, slug))
    assert "'<b>" not in tag(arguments, slug)
