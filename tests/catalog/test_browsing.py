import json
import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from PIL import Image

from board_arcade.models import Category, Listing
from tests.support.cataloguing import BUILT_IN, SLUGS, cards, change, meta, play, stock
from tests.support.looping import some
from tests.support.visiting import path_of

ROUTES = ["/games/{}/", "/games/{}/guide/", "/embed/{}/", "/embed/{}/part/"]


def json_ld(response):
    return json.loads(re.search(r'ld\+json">(.*?)</script>', response.text)[1])


def test_migrating_gives_seven_listings_with_their_facts(client):
    page = client.get("/")
    assert cards(page) == BUILT_IN
    assert [each.slug for each in Listing.objects.all()] == SLUGS
    assert page.text.count("Play now") == page.text.count("Play with friends") == 7
    assert "2\N{EN DASH}6 players · about 15 min" in page.text
    assert ">2 players · about 3 min" in page.text
    assert "/static/board_arcade/ludo/parchis-cover.svg" in page.text


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ({"q": "parchis"}, ["Parchís"]),
        ({"q": "  PARCHÍS "}, ["Parchís"]),
        ({"q": "Parchi\u0301s\0"}, ["Parchís"]),
        ({"q": "ladders & snakes"}, ["Snakes and Ladders"]),
        ({"q": "barrera"}, ["Parchís"]),
        ({"q": "l_do"}, []),
        ({"category": "tactics"}, BUILT_IN[1:]),
        ({"q": "cuatro en linea"}, ["Four in a Row"]),
        ({"category": "luck", "q": "parchis"}, []),
        ({"category": "gone"}, []),
    ],
)
def test_search_and_categories(client, asked, found):
    page = client.get("/", asked)
    assert cards(page) == found
    assert ("Try fewer words" in page.text) == (not found)
    assert meta(page, "robots") == "noindex"


def test_search_follows_an_edit(client, quick_teams):
    change(quick_teams, title="Carrera del Ñandú")
    assert cards(client.get("/", {"q": "nandu"})) == ["Carrera del Ñandú"]


def test_featured_listings_come_first(client, quick_teams):
    change(quick_teams, featured=True, order=0)
    page = client.get("/")
    assert cards(page) == ["Quick team Ludo", *BUILT_IN]
    assert page.text.count(">Featured<") == 2


def test_paging_keeps_the_search_and_forgives_a_bad_number(client):
    stock(listings=20, matches=0)
    first = client.get("/", {"q": "parchis"})
    assert 'href="?q=parchis&amp;page=2"' in first.text
    pages = [cards(client.get("/", {"q": "parchis", "page": n})) for n in ("x", 2, 99)]
    assert [len(page) for page in pages] == [12, 9, 9]
    assert len({*pages[0], *pages[1]}) == 21


def test_an_empty_catalog_says_so(client):
    Listing.objects.all().delete()
    assert "No games are open right now" in client.get("/").text


@pytest.mark.parametrize(
    ("status", "hours", "answer"),
    [("draft", -1, 404), ("scheduled", 1, 404), ("retired", -1, 410), ("scheduled", -1, 200)],
)
def test_only_what_is_out_appears_anywhere(client, quick_teams, status, hours, answer):
    quick_teams.categories.add(Category.objects.create(name="Surprises", slug="surprises"))
    change(quick_teams, order=0, status=status, publish_at=timezone.now() + timedelta(hours=hours))
    is_out = answer == 200
    for path in ("/", "/?q=quick", "/catalog.json", "/sitemap.xml", "/games/nothing/"):
        assert ("quick-teams" in client.get(path).text) == is_out
    assert ("Surprises" in client.get("/").text) == is_out
    answers = [client.get(route.format("quick-teams")).status_code for route in ROUTES]
    assert answers == [answer, answer, *[200 if is_out else 404] * 2]
    assert client.post("/games/quick-teams/play/").status_code == (302 if is_out else answer)


def test_only_listing_staff_get_a_preview(editor, staff, quick_teams):
    change(quick_teams, status="draft")
    for path in ("/games/quick-teams/", "/games/quick-teams/guide/"):
        page = editor.get(path)
        assert "Preview (Draft)" in page.text
        assert meta(page, "robots") == "noindex"
        assert "no-store" in page["Cache-Control"]
    assert play(editor, "quick-teams").setup.options["teams"]
    assert cards(editor.get("/")) == BUILT_IN
    assert editor.get("/embed/quick-teams/").status_code == 404
    assert staff("view_table").get("/games/quick-teams/").status_code == 404


def test_old_slugs_redirect_on_every_route(client, quick_teams):
    for slug in ("second", "third"):
        change(quick_teams, slug=slug)
    for old in ("quick-teams", "second"):
        for route in [*ROUTES, "/standalone/{}/"]:
            moved = client.get(route.format(old), {"players": 4})
            assert (moved.status_code, moved.url) == (301, route.format("third") + "?players=4")
    for verb in ("play", "first-tap"):
        moved = client.post(f"/games/second/{verb}/")
        assert (moved.status_code, moved.url) == (308, f"/games/third/{verb}/")


def test_a_slug_can_be_taken_back_and_an_old_one_gives_no_draft_away(client, quick_teams):
    for slug in ("second", "quick-teams"):
        change(quick_teams, slug=slug)
    assert client.get("/games/quick-teams/").status_code == 200
    change(quick_teams, status="draft")
    assert client.get("/games/second/").status_code == 404
    Listing.objects.create(title="New", slug="second", game="snakes", status="published")
    assert meta(client.get("/games/second/"), "og:title") == "New"


def test_an_uninstalled_game_or_outdated_options_break_nothing(client, editor, quick_teams):
    Listing.objects.create(title="Chess", slug="chess", game="chess", status="published")
    change(quick_teams, options={"board": "hexagon", "gone": True}, locked=["gone"])
    assert cards(client.get("/")) == [*BUILT_IN, "Quick team Ludo"]
    assert client.get("/games/chess/").status_code == 404
    assert play(client, "quick-teams").setup.options["board"] == "ludo"
    listed = editor.get("/admin/board_arcade/listing/").text
    assert "chess (not installed)" in listed
    assert listed.count("Published · hidden, because its game is not installed") == 1
    assert "its options no longer fit" in listed


def test_an_operators_text_stays_text(client, editor, quick_teams):
    text = '</script><b id="x">&amp;'
    change(quick_teams, title=text, summary=text, description=text, cover_alt=text)
    quick_teams.categories.add(Category.objects.create(name=text, slug="odd"))
    table = path_of(play(client, "quick-teams", room=""))
    for path in ("/", "/games/quick-teams/", "/games/quick-teams/guide/", "/games/none/", table):
        assert "<b id" not in client.get(path).text
    assert "<b id" not in editor.get("/admin/board_arcade/listing/").text
    assert json_ld(client.get("/games/quick-teams/"))["name"] == text


def test_a_game_page_describes_itself(client, settings):
    settings.BOARD_ARCADE = {"PUBLIC_URL": "https://games.example"}
    page = client.get("/games/parchis/")
    facts = json_ld(page)
    assert page.text.index("data-board") < page.text.index("<h1>")
    assert meta(page, "description") == facts["description"] == page.context["listing"].summary
    assert meta(page, "og:url") == facts["url"] == "https://games.example/games/parchis/"
    assert meta(page, "og:image").endswith("/parchis-cover.jpg")
    assert (facts["@type"], facts["numberOfPlayers"]["maxValue"]) == ("Game", 6)


def test_every_built_in_preview_is_a_raster_picture():
    for listing in some(Listing.objects.all()):
        with Image.open(finders.find(listing.engine.poster(listing.preset))) as poster:
            assert (poster.format, poster.size) == ("JPEG", (1200, 750))


def test_an_invite_has_a_preview_and_is_not_indexed(client):
    page = client.get(path_of(play(client, "parchis", room="")))
    assert meta(page, "og:title") == "Join a game of Parchís"
    assert meta(page, "og:image") == "http://testserver/static/board_arcade/ludo/parchis-cover.jpg"
    assert meta(page, "robots") == "noindex"


def test_the_sitemap_has_the_catalog_games_and_guides(client):
    play(client, "ludo")
    urls = [url[0].text for url in ElementTree.fromstring(client.get("/sitemap.xml").content)]
    assert len(urls) == 15
    assert {"http://testserver/", "http://testserver/games/ludo/guide/"} < set(urls)
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text


def test_guides_show_the_board_and_the_cover(client, quick_teams):
    for path in ("/games/quick-teams/guide/", path_of(play(client, "quick-teams"), "guide")):
        page = client.get(path).text
        assert page.count('class="ba-piece"') == 16
        assert "ludo-cover.svg" in page
        assert "Played here with: Quick game, Teams." in page


def test_error_pages_lead_back_to_the_games(client, quick_teams):
    change(quick_teams, status="retired")
    page = client.get("/games/quick-teams/").text
    assert "This game has been retired" in page
    assert "Quick team Ludo" not in page
    assert 'href="/games/ludo/"' in client.get("/games/lido/").text
    missing = client.get("/nothing/")
    assert missing.status_code == 404
    assert "The code of a room or a seat" in missing.text
    assert "All games" in render_to_string("500.html")


@pytest.mark.usefixtures("bilingual")
def test_each_reader_gets_their_language_or_the_listings_own_text(client, quick_teams):
    change(quick_teams, summary="Two home.", translations={"es": {"title": "Ludo rápido"}})
    page = client.get("/", headers={"Accept-Language": "es-MX"})
    built_in = ["Serpientes y escaleras", "Ludo", "Parchís", "Cuatro en línea", "Backgammon"]
    built_in += ["Cinco dados", "Dominó"]
    assert cards(page) == [*built_in, "Ludo rápido"]
    assert "Two home." in page.text
    assert "Pura suerte" in page.text
    assert cards(client.get("/")) == [*BUILT_IN, "Quick team Ludo"]
