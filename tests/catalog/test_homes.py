"""Where the arcade leads when a listing has a home, on this site or on another."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from board_arcade.display.qr import qr_code
from board_arcade.matches.state import TableSettings
from board_arcade.models import Player, Table
from board_arcade.storage import presence, reading
from tests.support.framing import Frame, act, config_in, open_room, register_site
from tests.support.listings import set_listing
from tests.support.staging import Account, Guest, stage
from tests.support.tags import render
from tests.support.visiting import Page, client_of, path_of

pytestmark = pytest.mark.django_db

HERE, ELSEWHERE = "/play/ludo/", "https://blog.example/ludo/"
each_home = pytest.mark.parametrize(
    ("home", "whole"), [(HERE, f"http://testserver{HERE}"), (ELSEWHERE, ELSEWHERE)]
)


def with_scripts(response):
    response.content = re.sub(rb"<noscript>.*?</noscript>", b"", response.content, flags=re.DOTALL)
    return response


def card_buttons(response, slug="ludo"):
    return [each for each in Page(response).buttons if f"/games/{slug}/play/" in each[0]]


def room(guest, **more):
    return stage("ludo", [guest], solo=False, start=False, **more)


@each_home
def test_links_and_what_search_engines_read_lead_to_the_home(client, home, whole):
    set_listing("ludo", home=home)
    for text in (client.get("/").text, render("{% arcade_catalog %}")):
        assert f'<h2><a href="{home}">' in text
    assert f'"url": "{whole}"' in client.get("/").text
    page = client.get("/games/ludo/").text
    for fact in ('rel="canonical" href="{}"', 'property="og:url" content="{}"', '"url": "{}"'):
        assert fact.format(whole) in page
    assert f'href="{home}">Play Ludo' in client.get("/games/ludo/guide/").text
    assert whole in [each["url"] for each in client.get("/catalog.json").json()["listings"]]
    sitemap = client.get("/sitemap.xml").text
    assert f"<loc>{whole}</loc>" in sitemap
    assert "/games/ludo/</loc>" not in sitemap


def test_the_sitemap_names_a_shared_home_once(client):
    for slug in ("ludo", "parchis"):
        set_listing(slug, home=f"/play/#{slug}")
    assert re.findall("/play/[^<]*", client.get("/sitemap.xml").text) == ["/play/"]


def test_a_home_follows_the_language(client):
    set_listing("ludo", home=HERE, translations={"es": {"home": "/jugar/"}})
    assert 'href="/jugar/"' in client.get("/", headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize("slug", ["ludo", "snakes-and-ladders"])
@pytest.mark.parametrize(
    "home", [HERE, f"http://testserver{HERE}", f"{HERE}?a=b#game", "/games/a/b/"]
)
def test_each_button_of_a_card_opens_its_table_at_the_home(client, slug, home):
    set_listing(slug, home=home)
    matches = []
    for action, fields in card_buttons(with_scripts(client.get("/")), slug):
        start, code = client.post(action, {**fields, "players": 3}).url.rsplit(":", 1)
        assert start == f"{home.partition('#')[0]}#arcade={slug}"
        matches.append(reading.load(code))
    solo, friends, anyone = matches
    assert (solo.header.solo, solo.setup.seats, friends.setup.seats) == (True, 3, 3)
    assert anyone.header.arrangement == "public"


def test_choices_that_are_mended_still_lead_to_the_home(client):
    set_listing("ludo", home=HERE)
    refused = client.post("/games/ludo/play/?home", {"players": 3, "option-teams": "on"})
    action, fields = card_buttons(with_scripts(refused))[0]
    assert client.post(action, fields).url.startswith(f"{HERE}#arcade=ludo:")


@pytest.mark.parametrize("path", ["/", "/games/ludo/"])
def test_without_scripts_a_table_opens_on_its_own_page(client, path):
    set_listing("ludo", home=HERE)
    # "show" only sets up the board on the game's page.
    buttons = [each for each in card_buttons(client.get(path)) if "show" not in each[1]]
    pressed = [client.post(*each).url for each in buttons]
    assert {url.split("/")[1] for url in pressed} == {"tables"}


def test_the_games_own_page_never_sends_back_someone_whom_the_tag_could_not_serve(client):
    set_listing("ludo", home=HERE)
    assert f'action="{HERE}' not in render('{% arcade_game "ludo" %}{% arcade_catalog %}')
    buttons = card_buttons(with_scripts(client.get("/games/ludo/")))
    assert {client.post(*each).url.split("/")[1] for each in buttons} == {"tables"}


def test_a_card_is_only_a_link_to_another_site(client):
    set_listing("ludo", home=ELSEWHERE)
    assert card_buttons(client.get("/")) == card_buttons(client.get("/cards/part/")) == []
    assert f'ba-primary" href="{ELSEWHERE}">' in render("{% arcade_catalog %}")
    assert client.post("/games/ludo/play/?home").url.startswith("/tables/")


@pytest.mark.parametrize(
    "fields", [{"home": "/games/ludo/?a"}, {"home": "/"}, {"home": HERE, "public": False}]
)
def test_a_home_that_could_not_show_the_table_is_not_used(fields):
    set_listing("ludo", **fields)
    ana = Guest()
    match = room(ana)
    assert f'value="http://testserver{path_of(match)}"' in client_of(ana).get(path_of(match)).text


@each_home
def test_an_invite_leads_to_the_home_and_can_be_pasted_without_scripts(home, whole):
    set_listing("ludo", home=home)
    ana = Guest()
    match = room(ana)
    page, link = client_of(ana).get(path_of(match)), f"{whole}#arcade=ludo:{match.header.code}"
    assert f'data-invite readonly value="{link}"' in page.text
    assert qr_code(link) in page.text
    assert config_in(page)["urls"]["game"] == home
    for text in (render('{% arcade_game "ludo" %}'), Client().get("/games/ludo/").text):
        assert 'action="/join/"' in text
    assert Client().get("/join/", {"code": link}).url == path_of(match)
    assert Client().get("/join/", {"code": link, "home": "", "plain": ""}).url == path_of(match)


@pytest.mark.parametrize("home", [HERE, ELSEWHERE])
def test_a_seat_is_sent_only_to_a_home_on_this_site(home):
    set_listing("ludo", home=home)
    ana = Guest()
    match, client = room(ana), client_of(ana)
    wanted = f"{HERE}#arcade=ludo:{match.header.code}" if home == HERE else path_of(match)
    assert client.get("/join/", {"code": match.header.code, "home": ""}).url == wanted
    for path in ("/", "/your-games/", "/your-games/part/"):
        assert f'<a href="{wanted}">' in client.get(path).text
    moving = client.post(path_of(match, "seat-code"), {"person": match.seats[0]}).context["link"]
    assert moving.startswith("http://testserver" + wanted.replace(match.header.code, "")[:-1])


def test_a_row_whose_listing_is_not_on_the_catalogs_page_reaches_the_home_by_a_redirect():
    set_listing("ludo", home=HERE)
    ana = Guest()
    code = stage("ludo", [ana], until=lambda match: match.ending).header.code
    link, client = f"/join/?code={code}&home=", client_of(ana)
    assert f'href="{escape(link)}"' in client.get("/?q=backgammon").text
    assert client.get(link).url == f"{HERE}#arcade=ludo:{code}"


@pytest.mark.parametrize("home", [HERE, ELSEWHERE])
def test_an_open_room_leads_to_the_home_unless_that_would_lose_the_visitors_seat(client, home):
    set_listing("ludo", home=home)
    ana = Guest()
    match = room(ana, table_settings=TableSettings(listed=True))
    presence.arrive(Table.objects.get().pk, [ana.player], "worker", 600)
    link = f'href="{home}#arcade=ludo:{match.header.code}"'
    assert link in client.get("/games/ludo/").text
    assert (link in client_of(ana).get("/games/ludo/").text) is (home == HERE)


def test_a_replay_and_the_page_of_ones_ratings_lead_back_to_the_home():
    set_listing("ludo", home=HERE)
    ana = Account()
    match = stage("ludo", [ana], seats=2, quick=True, until=lambda match: match.ending)
    for path in (path_of(match, "replay"), reverse("board_arcade:own-page")):
        page = client_of(ana).get(path).text
        assert f'href="{HERE}#arcade=ludo:{match.header.code}"' in page
        assert f'<noscript><a href="{path_of(match)}">' in page


@pytest.mark.parametrize(
    "invite", ["#arcade=ludo:{}", "?arcade=ludo:{}", "?p=7&arcade=ludo%3A{}&x=1"]
)
def test_an_invite_can_be_pasted_in_any_of_its_forms(client, invite):
    match = room(Guest())
    typed = ELSEWHERE + invite.format(match.header.code)
    assert client.get(reverse("board_arcade:join"), {"code": typed}).url == path_of(match)


def test_a_frame_is_offered_only_the_open_rooms_of_its_own_site(client):
    blog, shop = register_site(), register_site("shop", "https://shop.example")
    code = open_room(opener := Frame(blog), "ludo")
    act(opener, code, "configure", seats=4, clock=30, listed="on")
    presence.arrive(Table.objects.get().pk, [Player.objects.get().pk.hex], "worker", 600)
    offered = [
        f'data-code="{code}"' in visitor.get("/embed/ludo/rooms/part/").text
        for visitor in (Frame(blog), Frame(shop), client)
    ]
    assert offered == [True, False, True]


def test_a_replay_that_a_frame_opened_leads_to_no_table_where_the_visitor_is_unknown(client):
    register_site()
    match = stage("ludo", [Guest()], seats=2, quick=True, until=lambda match: match.ending)
    assert "Back to the table" in client.get(path_of(match, "replay")).text
    assert "Back to the table" not in client.get(path_of(match, "replay"), {"host": "blog"}).text
