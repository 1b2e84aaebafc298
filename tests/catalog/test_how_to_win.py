"""Which listings get a built-in article, and a small sample of the check of its advice."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from board_arcade.catalog.searching import search_text
from board_arcade.conf import BUILT_IN_GAMES
from board_arcade.models import Listing
from board_arcade.snakes.game import Snakes
from tests.benchmarks.advice.__main__ import ADVICE
from tests.benchmarks.advice.measuring import agreements, reader_against_chance
from tests.support.cataloguing import change, meta, submit

MIGRATION = import_module("board_arcade.migrations.0022_how_to_win")
LATER = import_module("board_arcade.migrations.0026_backgammon_matches")
EDITOR = SimpleNamespace(connection=connection)


class OwnFour(Snakes):
    name = "four"


@pytest.fixture
def ludo():
    """The listing on a site from before articles."""
    LATER.reword(LATER.AFTER, LATER.BEFORE, apps, EDITOR)
    MIGRATION.remove_pages(apps, EDITOR)
    Listing.objects.filter(slug__in=["five-dice", "dominoes"]).delete()
    assert not with_articles()
    return Listing.objects.get(slug="ludo")


def with_articles():
    return set(Listing.objects.exclude(article="").values_list("slug", flat=True))


@pytest.mark.parametrize("slug", ADVICE)
def test_a_new_site_has_each_measured_tip_in_both_languages(client, bilingual, slug):
    for language, heading, verb in (("en", "How to win", "Play"), ("es", "Cómo ganar", "Juega")):
        page = client.get(f"/games/{slug}/", headers={"Accept-Language": language})
        article = page.text.partition('class="ba-article"')[2]
        assert f"<h2>{heading}" in article
        assert article.count("<li><strong>") == len(ADVICE[slug].article)
        assert meta(page, "og:title").startswith(verb)
    listing = Listing.objects.get(slug=slug)
    assert listing.search_text == search_text(listing)


def test_a_listing_that_was_saved_with_the_same_words_and_rules_gets_its_article(editor, ludo):
    description = ludo.description.replace("\n", "\r\n")
    saved = submit(editor, ludo, description=description, slug="ours", featured=True)
    assert saved.status_code == 302
    MIGRATION.add_pages(apps, EDITOR)
    assert with_articles() == {"ours", "parchis", "four-in-a-row", "backgammon"}


@pytest.mark.parametrize(
    "edit",
    [
        {"title": "Pachisi"},
        {"summary": "Vier Figuren, eine Runde."},
        {"article": "Ours"},
        {"search_title": "Ours"},
        {"translations": {"es": {"title": "El nuestro"}}},
        {"options": {"board": "parchis"}},
        {"options": {"quick": True}},
        {"game": "snakes", "options": {}},
    ],
    ids=str,
)
def test_an_operators_listing_is_left_as_it_is(ludo, edit):
    change(ludo, **edit)
    before = Listing.objects.values().get(slug="ludo")
    MIGRATION.add_pages(apps, EDITOR)
    assert Listing.objects.values().get(slug="ludo") == before
    assert "parchis" in with_articles()


def test_a_deleted_listing_and_a_hosts_game_of_the_same_name_get_none(ludo, settings):
    others = [path for path in BUILT_IN_GAMES if ".four." not in path]
    settings.BOARD_ARCADE = {"GAMES": [*others, f"{__name__}.OwnFour"]}
    ludo.delete()
    MIGRATION.add_pages(apps, EDITOR)
    assert with_articles() == {"parchis", "backgammon"}


@pytest.mark.parametrize(
    ("slug", "positions"),
    [("ludo", 30), ("parchis", 30), ("four-in-a-row", 12), ("backgammon", 25)],
)
def test_the_hard_bot_follows_each_tip_more_often_than_chance(slug, positions):
    advice = ADVICE[slug]
    for tip, found in agreements(advice.setup, advice.article, positions, seed=2026).items():
        assert found.hard.wins > found.by_chance, tip.__name__


def test_the_check_tells_good_advice_from_bad():
    advice = ADVICE["parchis"]
    good, bad = advice.article[0], advice.dropped[0]
    found = agreements(advice.setup, [good, bad], positions=20, seed=2026)
    assert found[good].is_usual
    assert not found[bad].beats_chance
    assert reader_against_chance(advice, games=20, seed=2026).interval()[0] > 1 / 4
