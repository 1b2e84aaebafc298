"""The names, prefix and port at which the site is reached."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from arcade.management.commands import serve
from tests.support.sockets import CSRF

pytestmark = pytest.mark.filterwarnings("ignore:'arcade.settings' found in sys.modules")

PUBLIC = "https://games.example.com"


@pytest.fixture
def configure(monkeypatch, settings):
    """Gives this process the site's settings about addresses, as these variables make them."""

    def configure(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        made = runpy.run_module("arcade.settings")
        for name in made:
            if name.startswith(("ALLOWED_", "CSRF_", "SECURE_", "FORCE_", "PORT")):
                setattr(settings, name, made[name])
        return made

    return configure


def post_form(host, origin):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = CSRF
    headers = {"Host": host, "Origin": origin, "X-Forwarded-Proto": "https", "X-CSRFToken": CSRF}
    return client.post("/language/", {"language": "es"}, headers=headers).status_code


@pytest.mark.parametrize(
    ("typed", "host", "origin"),
    [
        ("one.test,two.test", "two.test", "https://two.test"),
        (" one.test , TWO.test. ,\r\n", "two.test", "https://two.test"),
        ("one.test two.test", "two.test", "https://two.test"),
        ("HTTPS://Two.test/", "two.test", "https://two.test"),
        ("http://two.test", "two.test", "https://two.test"),
        ("two.test:443", "two.test", "https://two.test"),
        ("two.test:8443", "two.test", "https://two.test:8443"),
        ("*.two.test", "a.two.test", "https://a.two.test"),
        (".two.test", "a.two.test", "https://a.two.test"),
        ("Parchís.test", "xn--parchs-7va.test", "https://xn--parchs-7va.test"),
        ("[2001:DB8::1]:8443", "[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
@pytest.mark.parametrize("public", [PUBLIC, ""])
def test_a_form_works_under_a_name_however_it_was_typed(db, configure, public, typed, host, origin):
    configure(ARCADE_PUBLIC_URL=public, ARCADE_ALLOWED_HOSTS=typed)
    assert post_form(host, origin) == 302
    assert post_form(host, "https://stranger.two.test") == 403
    assert post_form("other.test", "https://other.test") == 400


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARCADE_ALLOWED_HOSTS", "one.test/games"),
        ("ARCADE_ALLOWED_HOSTS", "one.test:port"),
        ("ARCADE_ALLOWED_HOSTS", "ftp://one.test"),
        ("ARCADE_ALLOWED_HOSTS", "['one.test']"),
        ("ARCADE_ALLOWED_HOSTS", "*one.test"),
        ("ARCADE_ALLOWED_HOSTS", "me@one.test"),
        ("ARCADE_PUBLIC_URL", "https://*.example.com"),
        ("ARCADE_PUBLIC_URL", "https://example.com/a/../b"),
        ("ARCADE_PUBLIC_URL", "https://example.com/?page=1"),
        ("PORT", "http"),
        ("PORT", "0"),
        ("PORT", "65536"),
    ],
)
def test_a_value_that_cannot_work_is_named(configure, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as caught:
        configure(**{name: value})
    assert repr(value) in str(caught.value)


def test_only_the_health_report_answers_under_any_name_and_over_plain_http(db, configure, client):
    configure(ARCADE_PUBLIC_URL=PUBLIC)
    assert client.get("/health/", headers={"Host": "10.0.0.7:5000"}).json()["database"] == "ok"
    assert client.head("/health/", headers={"Host": "not_a_name"}).status_code == 200
    for path in ("/", "/admin/", "/health/more/"):
        assert client.get(path, headers={"Host": "10.0.0.7:5000"}).status_code == 400
        assert client.get(path, headers={"Host": "games.example.com"}).url == PUBLIC + path


def test_the_public_urls_path_is_the_prefix_and_keeps_its_case(configure):
    made = configure(ARCADE_PUBLIC_URL=" HTTPS://Example.com:8443/Play/ ")
    assert made["BOARD_ARCADE"]["PUBLIC_URL"] == "https://example.com:8443"
    assert (made["FORCE_SCRIPT_NAME"], made["SESSION_COOKIE_PATH"]) == ("/Play", "/Play/")


@pytest.mark.parametrize(
    ("variable", "host", "port", "address"),
    [
        ("", None, None, ("127.0.0.1", 8000)),
        (" 5000 ", None, None, ("0.0.0.0", 5000)),
        ("5000", None, 5000, ("0.0.0.0", 5000)),
        ("5000", None, 9000, ("127.0.0.1", 9000)),
        ("5000", "::1", None, ("::1", 5000)),
    ],
)
def test_only_the_platforms_port_is_open_to_all(configure, variable, host, port, address):
    configure(PORT=variable)
    assert serve.Command().address(host, port) == address
