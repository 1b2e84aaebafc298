import re

import pytest
from django.urls import URLResolver, get_resolver

from tests.support.framing import open_room, play_out, register_site, start
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db

FRAME = "/embed/ludo/?host=blog"
# The value of Django 6's CSP.NONCE.
NONCE = "<CSP_NONCE_SENTINEL>"


@pytest.fixture(autouse=True)
def site():
    register_site("shop", "https://shop.example")
    return register_site("blog", "https://blog.example\nhttp://localhost:8080")


def policy(response):
    parts = (part.split() for part in response["Content-Security-Policy"].split(";"))
    return {name: sources for name, *sources in parts}


def every_route(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern).strip("^$")
        if isinstance(each, URLResolver):
            yield from every_route(each.url_patterns, route)
        else:
            yield each.name, route


def test_only_its_own_origins_may_frame_a_sites_game(client):
    frame = client.get(FRAME)
    ancestors = ["'self'", "https://blog.example", "http://localhost:8080"]
    assert policy(frame)["frame-ancestors"] == ancestors
    assert "X-Frame-Options" not in frame


def test_without_a_site_only_the_arcade_may_frame_it(client):
    frame = client.get("/embed/ludo/")
    assert policy(frame)["frame-ancestors"] == ["'self'"]
    assert frame["X-Frame-Options"] == "SAMEORIGIN"


@pytest.mark.parametrize("key", ["nobody", "", "%00", "blog%20"])
def test_an_unknown_site_gets_no_frame(client, key):
    assert client.get(f"/embed/ludo/?host={key}").status_code == 404


def test_a_hidden_listing_says_so_inside_the_frame(client):
    set_listing("ludo", public=False)
    frame = client.get(FRAME)
    assert frame.status_code == 404
    assert "not available" in frame.text
    assert "https://blog.example" in policy(frame)["frame-ancestors"]


def test_a_sites_frame_knows_nothing_of_the_visitors_cookies(admin_client):
    code = admin_client.post("/games/ludo/play/").url.split("/")[-2]
    assert code in admin_client.get("/embed/ludo/").text
    frame = admin_client.get(FRAME)
    assert code not in frame.text
    assert "csrfmiddlewaretoken" not in frame.text
    assert not frame.cookies


def test_no_other_route_can_be_framed_even_without_the_hosts_middleware(client, settings):
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "XFrame" not in each]
    code = open_room(client)
    play_out(start(code))
    values = {"code": code, "slug": "snakes-and-ladders", "key": "blog"}
    answers = {}
    for name, route in every_route(get_resolver("board_arcade.urls").url_patterns):
        pattern = r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>"
        url = re.sub(pattern, lambda found: values.get(found[1] or found[2], "1"), route)
        answer = client.get(url)
        # The host draws its own error pages.
        if name != "embed" and answer.status_code != 404:
            answers[name] = answer.get("X-Frame-Options")
    assert answers.keys() >= {"catalog", "guide", "table", "replay", "embed-part", "feed", "enter"}
    assert answers == dict.fromkeys(answers, "DENY")


def test_a_host_without_a_policy_gets_a_strict_one(client, settings):
    settings.STATIC_URL = "https://cdn.example/static/"
    directives = policy(client.get(FRAME))
    assert directives["default-src"] == ["'self'", "cdn.example"]
    assert directives["connect-src"] == ["'self'", "ws://testserver"]


@pytest.mark.parametrize("name", ["SECURE_CSP", "CONTENT_SECURITY_POLICY"])
def test_the_hosts_policy_is_kept_but_for_its_ancestors(client, settings, name):
    own = {
        "default-src": ("'none'",),
        "img-src": {"data:"},
        "script-src": [NONCE, "'strict-dynamic'"],
        "style-src": ["'self'", NONCE],
        "frame-ancestors": ["'none'"],
        "report-uri": "/reports/",
        "upgrade-insecure-requests": True,
        "sandbox": False,
        "font-src": None,
    }
    setattr(settings, name, own if name == "SECURE_CSP" else {"DIRECTIVES": own})
    assert policy(client.get("/embed/ludo/?host=shop")) == {
        "default-src": ["'none'"],
        "img-src": ["data:"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "frame-ancestors": ["'self'", "https://shop.example"],
        "report-uri": ["/reports/"],
        "upgrade-insecure-requests": [],
    }
