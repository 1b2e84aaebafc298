"""Our markup inside a host's site."""

import copy
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from tests.support.cataloguing import SLUGS
from tests.support.framing import open_room, play_out, register_site, start
from tests.support.listings import set_listing
from tests.support.looping import some
from tests.support.servers import ROOT
from tests.support.visiting import Elements

pytestmark = pytest.mark.django_db

# A browser runs neither, so no policy objects to them.
DATA_BLOCKS = ("application/json", "application/ld+json")


@pytest.fixture
def pages(client, settings):
    """Each kind of page, in a host that has no setting of ours."""
    settings.BOARD_ARCADE = {}
    register_site()
    over = play_out(start(open_room(client))).header.code
    running = start(open_room(client, "ludo")).header.code
    urls = ["/", "/example/", "/sign-in/", f"/tables/{over}/replay/"]
    urls += [f"/tables/{code}/" for code in (over, running, open_room(client, "parchis"))]
    for slug in SLUGS:
        urls += [f"/games/{slug}/", f"/games/{slug}/guide/", f"/embed/{slug}/?host=blog"]
    answers = {url: client.get(url) for url in urls}
    assert {answer.status_code for answer in answers.values()} == {200}
    return {url: answer.text for url, answer in answers.items()}


def test_pages_have_nothing_inline_nothing_foreign_and_no_manifest(pages):
    for url, text in pages.items():
        for tag, attrs in some(Elements(text).found):
            where = (url, tag, attrs)
            assert "style" not in (tag, *attrs), where
            assert not any(name.startswith("on") for name in attrs), where
            assert attrs.get("rel") != "manifest", where
            if tag == "script":
                assert "src" in attrs or attrs["type"] in DATA_BLOCKS, where
            if tag != "a":
                address = urlsplit(attrs.get("src", attrs.get("href", "")))
                assert address.netloc in ("", "testserver"), where


def test_no_script_that_a_page_can_reach_registers_a_service_worker(pages):
    named = re.findall(r'src="/static/([^"]+\.js)"', "".join(pages.values()))
    assert "board_arcade/js/main.js" in named
    for name in {*named, "board_arcade/embed.js"}:
        assert "serviceWorker" not in (ROOT / "static" / name).read_text(), name


def test_one_layout_puts_every_page_but_the_frame_in_the_hosts_site(client, settings, tmp_path):
    (tmp_path / "board_arcade").mkdir()
    (tmp_path / "board_arcade/layout.html").write_text(
        "HOST<title>{% block arcade_title %}{% endblock %}</title>"
        "{% block arcade_head %}{% endblock %}{% block arcade_content %}{% endblock %}"
    )
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].insert(0, tmp_path)
    settings.TEMPLATES = templates
    for url in (
        "/",
        "/games/ludo/",
        "/games/ludo/guide/",
        f"/tables/{open_room(client)}/",
        "/join/",
    ):
        text = client.get(url).text
        assert re.match(r"\s*HOST<title>\s*\w", text), url
        assert "arcade.css" in text
        assert "ba-site" not in text
    assert "HOST" not in client.get("/embed/ludo/").text


def test_whatever_may_be_personal_tells_every_cache_to_keep_out(client):
    code, stranger = open_room(client), Client()
    paths = ["/", "/games/ludo/", "/games/ludo/guide/", "/games/none/", "/join/", "/cards/part/"]
    paths += ["/embed/ludo/", "/embed/ludo/part/", "/embed/none/part/", "/frame-words.json"]
    for page in ("", "part/", "guide/", "act/", "hint/", "result/", "record/", "replay/"):
        paths.append(f"/tables/{code}/{page}")
    for path in paths:
        for visitor in (client, stranger):
            said = visitor.get(path).get("Cache-Control", "").split(", ")
            assert {"private", "no-store", "max-age=0"} <= set(said), path


def test_a_link_that_htmx_has_boosted_loads_our_whole_page(client):
    answer = client.get("/games/ludo/?players=2", headers={"HX-Boosted": "true"})
    assert (answer["HX-Redirect"], answer.text) == ("/games/ludo/?players=2", "")


def test_the_feed_lists_what_is_published_for_any_origin(client):
    set_listing("parchis", public=False)
    answer = client.get("/catalog.json")
    assert (answer["Access-Control-Allow-Origin"], answer.json()["version"]) == ("*", 1)
    snakes, ludo, *others = answer.json()["listings"]
    assert [(each["slug"], each["game"], each["players"], each["options"]) for each in others] == [
        ("four-in-a-row", "four", [2], {}),
        ("backgammon", "backgammon", [2], {"points": "1"}),
        ("five-dice", "fivedice", [1, 2, 3, 4, 5, 6], {}),
        ("dominoes", "dominoes", [2, 3, 4], {"points": "0", "teams": False}),
    ]
    assert (snakes["slug"], ludo["title"], ludo["players"]) == (SLUGS[0], "Ludo", [2, 3, 4, 5, 6])
    assert (ludo["game"], ludo["options"]["board"]) == ("ludo", "ludo")
    assert ludo["cover"].startswith("http://testserver/")
    for name in ("url", "guide", "embed"):
        assert ludo[name].startswith("http://testserver/")
        assert client.get(ludo[name]).status_code == 200
