"""A seat's code works only for as long as the sign-in, session or framed visit that made it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.utils import timezone

from board_arcade.models import HostSite, SeatCode
from board_arcade.players import tokens
from board_arcade.storage import reading
from tests.support.framing import Frame, open_room, register_site, voucher
from tests.support.hosting import let_pass, signed_in
from tests.support.seat_codes import ask, code_for, take

pytestmark = pytest.mark.django_db

ENGINES = ["db", "cached_db", "cache", "signed_cookies"]
SESSION_ENDS = {
    "deleted": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(1)),
}
ACCOUNT_ENDS = {
    **SESSION_ENDS,
    "deactivated": lambda: User.objects.update(is_active=False),
    "new password": lambda: User.objects.update(password="changed"),
}


def passes_everyone(get_response):
    return get_response


@pytest.fixture
def ana():
    return User.objects.create_user("ana", password="word")


def table_and_code(client):
    table = open_room(client)
    return table, code_for(client, table)


def assert_refused(table, code):
    before, stranger = reading.load(table), Client()
    assert stranger.get("/join/", {"code": code}).status_code == 410
    assert "Play on this device" not in stranger.get(f"/tables/{table}/", {"seat": code}).text
    assert take(stranger, table, code) == "seat_code_spent"
    assert reading.load(table) == before


@pytest.mark.parametrize("seconds", [0, 200])
@pytest.mark.parametrize("engine", ENGINES)
def test_signing_out_ends_a_code_for_good(ana, settings, monkeypatch, engine, seconds):
    settings.SESSION_ENGINE = f"django.contrib.sessions.backends.{engine}"
    table, code = table_and_code(client := signed_in(ana))
    client.post("/sign-out/")
    client.force_login(ana)
    let_pass(monkeypatch, seconds)
    assert_refused(table, code)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_guests_code_ends_when_they_sign_in_and_a_new_one_works(ana, settings, engine):
    settings.SESSION_ENGINE = f"django.contrib.sessions.backends.{engine}"
    table, code = table_and_code(client := Client())
    client.post("/sign-in/", {"username": "ana", "password": "word"})
    assert_refused(table, code)
    assert take(Client(), table, code_for(client, table)) is None


@pytest.mark.parametrize("how", ACCOUNT_ENDS)
def test_a_code_ends_with_the_sign_in(ana, how):
    made = table_and_code(signed_in(ana))
    ACCOUNT_ENDS[how]()
    assert_refused(*made)


@pytest.mark.parametrize("how", SESSION_ENDS)
def test_a_guests_code_ends_with_their_session(how):
    made = table_and_code(Client())
    SESSION_ENDS[how]()
    assert_refused(*made)


def test_signing_out_on_another_device_leaves_a_code_alone(ana):
    made = table_and_code(signed_in(ana))
    signed_in(ana).post("/sign-out/")
    assert take(Client(), *made) is None


@pytest.mark.parametrize("how", ["secret retired", "site deleted", "token too old"])
def test_a_framed_users_code_ends_with_their_visit(monkeypatch, how):
    monkeypatch.setattr(tokens, "VOUCHED_SECONDS", 200)
    site = register_site()
    made = table_and_code(Frame(site, voucher(site)))
    if how == "secret retired":
        site.rotate_secret()
        HostSite.objects.update(previous_secret="")
    elif how == "site deleted":
        site.delete()
    else:
        let_pass(monkeypatch, 201)
    assert_refused(*made)


def test_a_framed_guests_code_ends_when_they_sign_in():
    site = register_site()
    made = table_and_code(guest := Frame(site))
    Frame(site, voucher(site), guest.guest)
    assert_refused(*made)


def test_a_hosts_middleware_does_not_shorten_a_code(ana, settings, monkeypatch):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.passes_everyone"]
    made = table_and_code(signed_in(ana))
    let_pass(monkeypatch, 200)
    assert take(Client(), *made) is None


def test_a_code_whose_sign_in_cannot_be_looked_up_lasts_a_minute_and_says_so(
    ana, settings, monkeypatch
):
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    table = open_room(client := signed_in(ana))
    assert "within 1 minute." in ask(client, table).json()["html"]
    code = code_for(client, table)
    let_pass(monkeypatch, 60)
    assert_refused(table, code)


def test_a_code_stores_no_session_key(ana):
    table_and_code(client := signed_in(ana))
    assert client.session.session_key not in serializers.serialize("json", SeatCode.objects.all())
