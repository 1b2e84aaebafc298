"""Our markup inside a host's site."""

import copy
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template import Context, RequestContext, Template

from tests.support.framing import open_room, play_out, register_site, start
from tests.support.listings import set_listing
from tests.support.servers import ROOT

pytestmark = pytest.mark.django_db

SLUGS = ["snakes-and-ladders", "ludo", "parchis"]
# A browser runs neither, so no policy objects to them.
DATA_BLOCKS = ("application/json", "application/ld+json")


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@pytest.fixture
def render(client):
    request = client.get("/catalog.json").wsgi_request
    return lambda text, **more: Template("{% load board_arcade %}" + text).render(
        RequestContext(request, more)
    )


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
        for tag, attrs in Elements(text).found:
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
    waiting = [ROOT / "static" / name for name in {*named, "board_arcade/embed.js"}]
    read = set()
    while waiting:
        if (file := waiting.pop().resolve()) not in read:
            read.add(file)
            assert "serviceWorker" not in file.read_text(), file
            waiting += [file.parent / to for to in re.findall(r'"(\.[^"]+\.js)"', file.read_text())]
    assert ROOT / "static/board_arcade/js/net/socket.js" in read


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
        assert "theme.css" in text
        assert "site.css" not in text
    assert "HOST" not in client.get("/embed/ludo/").text


def test_several_games_on_a_page_share_no_id(render):
    text = render("".join(f'{{% arcade_game "{slug}" %}}' for slug in SLUGS))
    ids = [attrs["id"] for _, attrs in Elements(text).found if "id" in attrs]
    assert sum("data-table" in attrs for _, attrs in Elements(text).found) == 3
    assert len(ids) == len(set(ids))


def test_the_catalog_tag_shows_what_is_published(render):
    set_listing("parchis", public=False)
    text = render('{% arcade_catalog theme="dark" %}')
    assert re.findall(r'action="/games/([\w-]+)/play/"', text) == SLUGS[:2]
    assert 'data-ba-theme="dark"' in text
    assert "csrfmiddlewaretoken" in text


@pytest.mark.parametrize("slug", ['"ludo"', '"unknown"', "undefined"])
def test_a_missing_game_leaves_the_hosts_page_standing(render, slug):
    set_listing("ludo", public=False)
    assert "not available" in render(f"{{% arcade_game {slug} %}}")


def test_the_script_carries_the_hosts_nonce(render):
    assert 'main.js" nonce="abc"' in render('{% arcade_game "ludo" %}', csp_nonce="abc")
    assert "nonce" not in render('{% arcade_game "ludo" %}')


def test_a_tag_says_that_it_needs_a_request():
    with pytest.raises(ImproperlyConfigured, match="rendered with a request"):
        Template('{% load board_arcade %}{% arcade_game "ludo" %}').render(Context())


def test_the_feed_lists_what_is_published_for_any_origin(client):
    set_listing("parchis", public=False)
    answer = client.get("/catalog.json")
    assert (answer["Access-Control-Allow-Origin"], answer.json()["version"]) == ("*", 1)
    snakes, ludo = answer.json()["listings"]
    assert (snakes["slug"], ludo["title"], ludo["players"]) == (SLUGS[0], "Ludo", [2, 3, 4])
    assert (ludo["game"], ludo["options"]["board"]) == ("ludo", "ludo")
    assert ludo["cover"].startswith("http://testserver/")
    for name in ("url", "guide", "embed"):
        assert ludo[name].startswith("http://testserver/")
        assert client.get(ludo[name]).status_code == 200
