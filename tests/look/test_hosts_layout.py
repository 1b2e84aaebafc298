"""What a host's own layout adds to the arcade's pages."""

import re

import pytest

from tests.support.cataloguing import meta, play

pytestmark = pytest.mark.django_db

BASE = """<html><head>{before}{{% block head %}}{{% endblock %}}{after}</head>
<body>{{% block content %}}{{% endblock %}}</body></html>"""
HEAD = (
    '{% extends "base.html" %}{% block head %}{% block arcade_head %}{% endblock %}{% endblock %}'
)
CONTENT = "{% block arcade_content %}{% endblock %}"
OWN = (
    "{% block arcade_beside %}<b>Advert {{ listing.slug }}</b>{% endblock %}"
    "{% block arcade_below %}<b>Article {{ listing.title }}</b>{% endblock %}"
)
LAYOUTS = {
    "beside the content": HEAD + "{% block content %}" + CONTENT + OWN + "{% endblock %}",
    "on their own": HEAD + "{% block content %}" + CONTENT + "{% endblock %}" + OWN,
    "in a whole page": f"<body>{OWN}{CONTENT}</body>",
    "added to ours": '{% extends "board_arcade/layout.html" %}' + OWN,
}
SITE_WIDE = """<meta content='Games > work' name=Description><meta property="og:title" content="Us">
<meta property="og:image" content="us.png"><meta property="og:image:width" content="90">
<link rel="canonical" href="/"><meta name="author" content="Us">"""


@pytest.fixture
def use_layout(settings, tmp_path):
    def use_layout(layout, before="", after=""):
        (tmp_path / "board_arcade").mkdir()
        (tmp_path / "board_arcade/layout.html").write_text(layout)
        (tmp_path / "base.html").write_text(BASE.format(before=before, after=after))
        engine = settings.TEMPLATES[0]
        settings.TEMPLATES = [{**engine, "DIRS": [tmp_path, *engine["DIRS"]]}]

    return use_layout


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_advert_and_an_article_show_once_and_know_the_listing(client, use_layout, layout):
    use_layout(LAYOUTS[layout])
    table = f"/tables/{play(client, 'parchis').header.code}/"
    for path in ("/games/parchis/", "/games/parchis/guide/", table):
        found = re.findall(r"<b>(A[dr].*?)</b>", client.get(path).text)
        assert found == ["Advert parchis", "Article Parchís"], path
    assert "<b>Advert </b>" in client.get("/").text


def test_blocks_that_a_host_leaves_empty_take_no_room(client):
    assert not re.search("ba-beside|ba-below", client.get("/games/ludo/").text)


@pytest.mark.parametrize("where", ["before", "after"])
def test_a_page_describes_itself_once(client, use_layout, where):
    use_layout(LAYOUTS["on their own"], **{where: SITE_WIDE})
    page = client.get("/games/ludo/")
    for part in ('name="description"', "og:title", 'og:image"', "canonical", "author"):
        assert page.text.count(part) == 1, part
    assert not re.search("work|us.png|og:image:width", page.text.partition("</head>")[0])
    assert "Ludo" in meta(page, "og:title")


def test_a_layouts_description_stays_where_we_have_none(client, use_layout):
    use_layout(LAYOUTS["on their own"], before=SITE_WIDE)
    assert SITE_WIDE in client.get("/your-games/").text


def test_a_layout_that_extends_ours_adds_to_the_head(client, use_layout):
    added = "{% block arcade_head %}" + SITE_WIDE + "{% endblock %}"
    use_layout('{% extends "board_arcade/layout.html" %}' + added)
    for path in ("/", "/games/ludo/", "/sign-in/", "/nowhere/"):
        head = client.get(path).text.partition("</head>")[0]
        assert head.count('name="author"') == 1, path
        assert head.index("arcade.css") < head.index('name="author"'), path
    assert client.get("/games/ludo/").text.count("og:title") == 1
