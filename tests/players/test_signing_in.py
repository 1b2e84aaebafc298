import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from board_arcade.models import Player, Table
from board_arcade.results import finished_matches
from board_arcade.storage import reading
from tests.support.framing import (
    Frame,
    act,
    ask_for_room,
    open_room,
    play_out,
    register_site,
    seats_of,
    start,
    voucher,
)
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db

WALL = "django.contrib.auth.middleware.LoginRequiredMiddleware"


@pytest.fixture
def ana():
    return User.objects.create_user("ana", password="correct horse")


@pytest.fixture(params=["site-wide", "per listing"])
def members_only(request, settings):
    settings.LOGIN_URL = "/members/door/"
    if request.param == "site-wide":
        settings.BOARD_ARCADE = {"REQUIRE_SIGN_IN": True}
    else:
        set_listing("ludo", needs_sign_in=True)


def sign_in(client):
    answer = client.post("/sign-in/", {"username": "ana", "password": "correct horse"})
    assert answer.status_code == 302


def test_looking_makes_no_player_session_or_match(client):
    for page in ("/", "/games/ludo/", "/embed/ludo/", "/example/", "/catalog.json"):
        assert client.get(page).status_code == 200
    assert not any(model.objects.exists() for model in (Player, Session, Table))


def test_a_guest_who_signs_in_keeps_the_seat_on_every_device(client, ana):
    code = open_room(client)
    start(code)
    sign_in(client)
    laptop = Client()
    laptop.force_login(ana)

    assert seats_of(client, code) == seats_of(laptop, code) == [0]
    assert act(client, code, "roll", after=0).status_code == 200
    play_out(reading.load(code))
    assert finished_matches()[0].seats[0].user == ana


def test_a_user_gathers_the_seats_of_two_guests(ana):
    devices = [Client(), Client()]
    codes = [open_room(device) for device in devices]
    for device in devices:
        sign_in(device)
    assert [seats_of(devices[0], code) for code in codes] == [[0], [0]]


def test_signing_out_leaves_the_seat_with_the_account(client, ana):
    code = open_room(client)
    sign_in(client)
    client.post("/sign-out/")
    assert seats_of(client, code) == []
    client.force_login(User.objects.create(username="ben"))
    assert seats_of(client, code) == []
    sign_in(client)
    assert seats_of(client, code) == [0]


@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/news/?page=2", "/news/%3Fpage%3D2"),
        ("https://elsewhere.example/news/", "/games/ludo/"),
        ("", "/games/ludo/"),
    ],
)
def test_a_guest_is_sent_to_the_hosts_sign_in_and_back(client, members_only, referer, back):
    for action in ("play", "first-tap"):
        answer = client.post(f"/games/ludo/{action}/", headers={"Referer": referer})
        assert answer.url == f"/members/door/?next={back}"
    assert not Table.objects.exists()


def test_a_guest_may_watch_but_only_a_user_may_join(client, admin_client, members_only, ana):
    code = open_room(admin_client, "ludo")
    refusal = act(client, code, "join").json()["refused"]
    assert (refusal["code"], refusal["url"]) == ("sign_in", f"/members/door/?next=/tables/{code}/")
    assert seats_of(client, code) == []

    client.force_login(ana)
    act(client, code, "join")
    assert seats_of(client, code) == [1]


def test_one_listings_rule_leaves_the_others_open(client):
    set_listing("ludo", needs_sign_in=True)
    assert seats_of(client, open_room(client, "parchis")) == [0]


def test_a_frame_needs_its_site_to_vouch(members_only):
    site = register_site()
    refusal = ask_for_room(Frame(site), "ludo").json()["refused"]
    assert refusal == {"code": "sign_in", "message": "Please sign in to play."}
    user = Frame(site, voucher(site))
    assert seats_of(user, open_room(user, "ludo")) == [0]


def test_login_required_middleware_closes_our_pages(client, admin_client, settings):
    code = open_room(admin_client)
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, WALL]
    pages = ["/", "/games/ludo/", "/games/ludo/guide/", "/embed/ludo/", "/catalog.json"]
    for page in [*pages, f"/tables/{code}/", f"/tables/{code}/part/"]:
        assert client.get(page).url == f"/sign-in/?next={page}"
    assert act(client, code, "join").status_code == 302
