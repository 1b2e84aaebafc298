import io
from types import SimpleNamespace

import pytest
from daphne.utils import parse_x_forwarded_for
from django.core.handlers.asgi import ASGIRequest
from django.test import RequestFactory

from board_arcade.models import HourlyCount
from board_arcade.storage import queries
from board_arcade.storage.models import Table
from board_arcade.web import rate_limits
from tests.support.framing import ask_for_room
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of, post_json

# Only ever written into headers. The ranges for documentation count as private.
ANA, BEN = "93.184.0.1", "93.184.0.2"


@pytest.fixture
def clock(monkeypatch):
    """Stops the limits' time, so that no hour turns during a test."""
    clock = SimpleNamespace(now=0, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def refusal(response):
    return response.status_code, response.json()["refused"]["code"]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "peer", "expected"),
    [
        (None, "", ANA, ANA),
        (None, BEN, ANA, ANA),
        (None, f"{BEN}, {ANA}", "127.0.0.1", ANA),
        (None, f"{BEN}, {ANA}, 10.0.0.5", "", ANA),
        (None, "", "192.168.1.9", "192.168.1.9"),
        (None, f"{ANA}:51234", "10.0.0.5", ANA),
        (0, BEN, "127.0.0.1", "127.0.0.1"),
        (1, f"{BEN}, 192.168.1.9", "127.0.0.1", "192.168.1.9"),
        (1, ANA, "", ANA),
        (2, f"forged, {ANA}, {BEN}", "127.0.0.1", ANA),
        (2, "", ANA, ANA),
        (1, "[2a00:1:2:3::9]:443", "::1", "2a00:1:2:3::/64"),
        (0, "", f"::ffff:{ANA}", ANA),
    ],
)
def test_whose_address_counts(settings, proxies, forwarded, peer, expected):
    settings.BOARD_ARCADE = {"PROXIES": proxies}
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert rate_limits.address_of(request) == expected


def address_over_asgi(forwarded, peer=None, port=None):
    """With no `peer`, the client is what daphne --proxy-headers makes of the headers."""
    headers = {b"x-forwarded-for": forwarded.encode()}
    if port:
        headers[b"x-forwarded-port"] = port.encode()
    client = peer or parse_x_forwarded_for(headers)[0]
    scope = {"method": "GET", "path": "/", "headers": headers.items(), "client": client}
    return rate_limits.address_of(ASGIRequest(scope, io.BytesIO()))


@pytest.mark.parametrize("claim", [BEN, f"{BEN}:80", "anything", "ñ", "2a00::1%ñ"])
def test_a_visitor_cannot_pick_an_address_through_daphnes_proxy_headers(settings, claim):
    forwarded = f"{claim}, {ANA}"
    assert address_over_asgi(forwarded) == ANA
    assert address_over_asgi(forwarded, port="443") == rate_limits.UNCERTAIN
    settings.BOARD_ARCADE = {"PROXIES": 1}
    assert address_over_asgi(forwarded) == address_over_asgi(forwarded, port="443") == ANA


@pytest.mark.parametrize(
    ("forwarded", "peer", "port", "expected"),
    [
        # Honest visitors, behind a proxy that names its port.
        (ANA, None, "443", ANA),
        (f"{ANA}, 10.0.0.5", None, "443", ANA),
        (f"{BEN}, {ANA}", ("10.0.0.5", 5000), "443", ANA),
        # uvicorn: as it comes, and told to trust every address.
        (f"{BEN}, {ANA}", (ANA, 0), None, ANA),
        (f"{BEN}, {ANA}", (BEN, 0), None, ANA),
        (f"{BEN}:80, {ANA}", (BEN, 80), None, rate_limits.UNCERTAIN),
        # With no proxy, a visitor whose headers imitate one.
        (f"{ANA}, {BEN}", (ANA, 5000), None, ANA),
        (f"{ANA}, {BEN}", (ANA, 5000), "5000", rate_limits.UNCERTAIN),
    ],
)
def test_whose_address_counts_under_an_asgi_server(forwarded, peer, port, expected):
    assert address_over_asgi(forwarded, peer, port) == expected


def test_new_tables_are_limited_by_address_for_an_hour(db, settings, clock):
    settings.BOARD_ARCADE = {"TABLES_PER_HOUR": 2}

    def ask(forwarded):
        return ask_for_room(client_of(), **{"X-Forwarded-For": forwarded})

    assert [ask(ANA).status_code for _ in range(2)] == [200, 200]
    assert refusal(ask(ANA)) == refusal(ask(f"{BEN}, {ANA}")) == (429, "too_many_new_tables")
    assert Table.objects.count() == 2
    assert ask(BEN).status_code == 200
    clock.now += rate_limits.HOUR
    assert ask(ANA).status_code == 200
    assert ANA not in HourlyCount.objects.get().key


def test_open_tables_are_limited_until_one_is_left(db, monkeypatch):
    monkeypatch.setattr(queries, "OPEN_TABLES_PER_PLAYER", 2)
    ana = Guest()
    client, own = client_of(ana), [stage("ludo", [ana]) for _ in range(2)]
    room = stage("ludo", [Guest()], solo=False, start=False)
    for response in (ask_for_room(client), post_json(client, room, do="join")):
        assert refusal(response) == (429, "too_many_open_tables")
    post_json(client, own[0], do="leave")
    assert post_json(client, room, do="join").status_code == 200


def test_a_guesser_learns_nothing_and_players_at_that_address_play_on(db, monkeypatch, clock):
    monkeypatch.setattr(rate_limits, "WRONG_CODES_PER_HOUR", 3)
    ana = Guest()
    match, guesser = stage("ludo", [ana]), client_of()
    wrong = ["/tables/AAAAAAAAAA/", "/tables/AAAAAAAAAA/part/", "/join/?code=AAAAAAAAAA"]
    assert [guesser.get(path).status_code for path in wrong] == [404] * 3
    for path in (*wrong, path_of(match), f"/join/?code={match.header.code}"):
        assert guesser.get(path).status_code == 429
    assert post_json(client_of(ana), match, do="roll", after=0).status_code == 200
    assert guesser.get(path_of(match), REMOTE_ADDR=BEN).status_code == 200
    clock.now += rate_limits.HOUR
    assert guesser.get(path_of(match)).status_code == 200
