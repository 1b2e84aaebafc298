"""Where the look shows."""

import json
import re

import pytest
from django.db import OperationalError, connection
from django.template import Context, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext

from board_arcade.models import Listing, Look
from tests.support.cataloguing import meta, picture, play
from tests.support.framing import register_site
from tests.support.looks import GREEN, colours_of, save

NAME = "Pip & <Pawn>"
SHOWN_NAME = "Pip &amp; &lt;Pawn&gt;"
PAGES = [
    "/",
    "/games/ludo/",
    "/games/ludo/guide/",
    "/your-games/",
    "/sign-in/",
    "/nowhere/",
    "/example/",
    "/standalone/snakes-and-ladders/",
    "/standalone/snakes-and-ladders/guide/",
]


@pytest.fixture
def look(db):
    translations = {"es": {"name": "El Peón", "links": "Privacidad /privacidad/"}}
    links = "<Privacy> /privacy/"
    return Look.objects.create(name=NAME, colours=GREEN, links=links, translations=translations)


def title(response):
    return re.search("<title>(.*?)</title>", response.text)[1]


@pytest.mark.parametrize("path", PAGES)
def test_every_page_has_the_name_the_colours_and_the_footer(client, look, path):
    page = client.get(path)
    assert title(page).endswith(f" · {SHOWN_NAME}")
    assert colours_of(client, page)["light-accent"] == "#0a6847"
    assert '<a href="/privacy/">&lt;Privacy&gt;</a>' in page.text
    assert "Board Arcade" not in page.text
    assert "board_arcade/icon.svg" not in page.text


@pytest.mark.parametrize("path", ["/sign-in/", "/language/", "/admin/login/"])
def test_a_form_without_its_csrf_token_gets_a_page_in_the_look(client, look, path):
    page = Client(enforce_csrf_checks=True).post(path)
    assert (page.status_code, title(page)) == (403, f"Please try again · {SHOWN_NAME}")
    assert colours_of(client, page)["light-accent"] == "#0a6847"
    assert 'href="/">All games' in page.text


def test_the_name_and_the_footer_are_in_the_visitors_language(client, look):
    page = client.get("/", headers={"Accept-Language": "es"})
    assert title(page).endswith("El Peón")
    assert ">Privacidad<" in page.text


def test_the_example_is_kept_out_of_search_results(client, db):
    assert meta(client.get("/example/"), "robots") == "noindex"


def test_an_untouched_look_costs_no_download(client, db):
    page = client.get("/")
    assert title(page) == "Games · Board Arcade"
    assert "/look/" not in page.text
    assert meta(page, "og:site_name") is None


def test_previews_of_links_name_the_arcade(client, look):
    for path in ("/", "/games/ludo/", f"/tables/{play(client, 'ludo').header.code}/"):
        assert meta(client.get(path), "og:site_name") == NAME


def test_the_admin_bears_the_name(client, admin_client, look):
    for page in (client.get("/admin/login/"), admin_client.get("/admin/")):
        assert title(page).endswith(SHOWN_NAME)
        assert f'<a href="/admin/">{SHOWN_NAME}</a>' in page.text


@pytest.mark.parametrize(("name", "initial"), [("¡éxito!", "É"), ("棋 <", "棋"), ("♟", "")])
def test_the_icon_is_the_names_initial_on_the_accent(client, db, name, initial):
    icon = client.get(Look.objects.create(name=name, colours=GREEN).icon_url).text
    assert 'fill="#0a6847"' in icon
    assert f">{initial}</text>" in icon


@pytest.mark.parametrize("path", ["ludo/", "ludo/leaderboard/", "nothing/"])
def test_a_frame_has_its_sites_colours_over_the_looks(client, look, path):
    Listing.objects.update(has_leaderboard=True)
    register_site("plain")
    shop = register_site("shop")
    shop.colours = {"light_accent": "#a30000"}
    shop.save()
    for key, accent in (("plain", "#0a6847"), ("shop", "#a30000")):
        frame = client.get(f"/embed/{path}?host={key}")
        colours = colours_of(client, frame)
        assert (colours["light-accent"], colours["light-page"]) == (accent, "#ffffff")
        assert "Board Arcade" not in frame.text


def test_a_tag_has_the_colours(client, look):
    html = Template('{% load board_arcade %}{% arcade_game "ludo" %}').render(Context())
    assert f"/look/colours/{look.palette.packed()}.css" in html


def test_the_standalone_game_saves_the_looks_files(client, admin_client):
    home = "/standalone/snakes-and-ladders/"
    before = client.get(f"{home}worker.js").text
    save(admin_client, **GREEN, logo=picture(), dark_logo=picture(colour="white"))
    worker = client.get(f"{home}worker.js").text
    saved = json.loads(re.match("const APP = (.*);", worker)[1])["files"]
    needed = re.findall(r'"(/look/[^"]+)"', client.get(home).text)
    assert worker != before
    assert len(needed) == 3
    assert set(needed) <= set(saved)
    assert client.get(f"{home}manifest.webmanifest").json()["theme_color"] == "#ffffff"


def test_an_outage_keeps_the_colours(client, look):
    def fail(*arguments):
        raise OperationalError("The database is down.")

    client.get("/")
    with connection.execute_wrapper(fail):
        page = client.get("/")
        assert page.status_code == 503
        assert colours_of(client, page)["light-accent"] == "#0a6847"


def test_the_files_pass_a_login_wall(client, look, settings):
    wall = "django.contrib.auth.middleware.LoginRequiredMiddleware"
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, wall]
    assert colours_of(client, client.get("/sign-in/"))["light-accent"] == "#0a6847"
    assert client.get(look.icon_url).status_code == 200


@pytest.mark.parametrize("path", ["/", "/games/ludo/"])
def test_a_page_reads_the_look_once(client, look, path):
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    assert sum("board_arcade_look" in query["sql"] for query in queries) == 1
