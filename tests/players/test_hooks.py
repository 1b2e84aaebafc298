from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.test import Client

from board_arcade.models import Player
from board_arcade.players.hooks import default_name
from board_arcade.storage import reading
from tests.support.framing import act, ask_for_room, open_room, play_out, seats_of, start
from tests.support.manual import defined_in

pytestmark = pytest.mark.django_db

HOOKS = defined_in("site-owners/settings.md", "mysite/hooks.py")
player_name, may_play = HOOKS["player_name"], HOOKS["may_play"]


def nobody(request, listing):
    return False


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"first_name": "Ana", "username": "ana77"}, "Ana"),
        ({"first_name": "", "username": "ana77"}, "ana77"),
        ({"first_name": "ana@example.com", "username": "ana77"}, "ana77"),
        ({"username": "ana@example.com"}, ""),
        ({"username": "+34 600 123 456"}, ""),
        ({"username": None, "email": "ana@example.com"}, ""),
    ],
)
def test_the_default_name_is_never_an_address(fields, name):
    assert default_name(SimpleNamespace(**fields)) == name


@pytest.mark.parametrize(
    ("username", "local", "is_shown"),
    [
        ("ana.garcia", "ana.garcia", False),
        ("ana.garcia", "Ana.Garcia", False),
        ("jose", "josé", False),
        ("obrien+games", "o'brien+games", False),
        ("ana7", "ana", False),
        ("ana19873", "ana1987", False),
        ("ana0412xQ", "ana", False),
        ("maria.de.los.angeles.fernand42", "maria.de.los.angeles.fernandez", False),
        ("иван", "Иван", False),
        ("dicequeen", "ana", True),
        ("ana", "ana.garcia", True),
        ("ana", "ana1987", True),
        ("anabel", "ana", True),
        ("иван", "пётр", True),
    ],
)
def test_a_username_made_from_the_address_is_not_shown(username, local, is_shown):
    user = User(username=username, email=f"{local}@example.com")
    assert default_name(user) == (username if is_shown else "")
    user.first_name = "Ana"
    assert default_name(user) == "Ana"


def test_the_address_may_be_in_a_field_of_another_name():
    user = SimpleNamespace(username="ana", EMAIL_FIELD="mail", mail="ana@example.com")
    assert default_name(user) == ""


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("ACCOUNT_SIGNUP_FIELDS", ["email*", "password1*"], ""),
        ("ACCOUNT_USERNAME_REQUIRED", False, ""),
        ("ACCOUNT_SIGNUP_FIELDS", ["email*", "username*"], "old.address"),
    ],
)
def test_where_allauth_asks_for_no_username_none_is_shown(settings, name, value, shown):
    setattr(settings, name, value)
    assert default_name(User(username="old.address", email="new@example.com")) == shown


def test_a_table_shows_no_email_address(client):
    client.force_login(User.objects.create(username="ana@example.com", email="ana@example.com"))
    code = open_room(client)
    assert seats_of(client, code) == [0]
    assert "ana@" not in Client().get(f"/tables/{code}/").text


@pytest.mark.parametrize(
    ("given", "shown"), [("Núñez", "Núñez"), ("N" * 99, "N" * 40), ("bell\a", ""), ("", "")]
)
def test_the_hosts_name_for_a_user_is_made_to_fit(client, settings, given, shown):
    settings.BOARD_ARCADE = {"PLAYER_NAME": f"{__name__}.player_name"}
    client.force_login(User.objects.create(username="ana", last_name=given))
    assert list(reading.load(open_room(client)).names.values()) == [shown]


def test_the_host_decides_who_opens_and_joins_which_listing(client, admin_client, settings):
    settings.BOARD_ARCADE = {"MAY_PLAY": f"{__name__}.may_play"}
    code = open_room(admin_client, "parchis")

    first_tap = client.post("/games/parchis/first-tap/")
    for refused in (ask_for_room(client, "parchis"), act(client, code, "join"), first_tap):
        assert refused.status_code == 403
        assert "does not let you play" in refused.text
    assert Player.objects.count() == 1
    assert seats_of(client, code) == []
    assert seats_of(client, open_room(client, "ludo")) == [0]


def test_a_barred_player_gets_no_rematch(client, settings):
    code = open_room(client)
    play_out(start(code))
    settings.BOARD_ARCADE = {"MAY_PLAY": f"{__name__}.nobody"}
    assert act(client, code, "rematch").json()["refused"]["code"] == "not_allowed"
    assert not reading.load(code).sequel
