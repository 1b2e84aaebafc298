"""A board's art is rendered once, and holds nothing about a visitor."""

import pytest
from django.template import Context, Template
from django.utils import translation

from board_arcade.engine.registry import installed_games
from board_arcade.ludo.boards.cross import CrossBoard
from board_arcade.web import drawings
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of

SETUP = installed_games()["ludo"].set_up({}, 4)


@pytest.mark.django_db
def test_tables_with_the_same_board_share_its_art(monkeypatch):
    drawn, art = [], CrossBoard.art
    monkeypatch.setattr(CrossBoard, "art", lambda board: drawn.append(board) or art(board))
    ana, bo = Guest(), Guest()
    first, second, other = (stage(slug, [ana, bo]) for slug in ("ludo", "ludo", "parchis"))
    counts = []
    for match, guest in ((first, ana), (second, ana), (first, bo), (other, ana)):
        assert "ba-cross-frame" in client_of(guest).get(path_of(match)).text
        counts.append(len(drawn))
    # Bo sees the board from another side.
    assert counts == [1, 1, 2, 3]


def test_each_language_has_its_own_and_numbers_keep_their_point():
    template = Template("{% load i18n %}{% translate 'Red' %} {{ 1.5 }}")
    for language, text in (("en", "Red 1.5"), ("es", "Rojo 1.5")):
        with translation.override(language):
            assert drawings.art(template, SETUP, 0) == text


def test_art_does_not_see_the_page_around_it(settings):
    loader = ("django.template.loaders.locmem.Loader", {"art.html": "{{ upright }}{{ user }}"})
    settings.TEMPLATES = [
        {**settings.TEMPLATES[0], "APP_DIRS": False, "OPTIONS": {"loaders": [loader]}}
    ]
    page = Template("{% load board_arcade_pages %}{% games_art 'art.html' board %}")
    context = {"user": "Ana", "board": {"setup": SETUP, "upright": 90}}
    assert page.render(Context(context)) == "90"


def test_a_presenter_need_not_be_hashable(monkeypatch):
    monkeypatch.setattr(type(SETUP.presenter), "__hash__", None)
    assert drawings.art(Template("{{ art.arms|length }}"), SETUP, 0) == "4"


def test_only_so_many_boards_are_kept():
    template = Template("")
    for upright in range(drawings.MOST_BOARDS + 5):
        drawings.art(template, SETUP, upright)
    assert drawings._art.cache_info().currsize == drawings.MOST_BOARDS
