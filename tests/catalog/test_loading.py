"""`loaddata` with a dump that someone has edited."""

import json
import random

import pytest
from django.core.management import CommandError, call_command
from django.core.management.commands import loaddata
from django.utils import translation

from board_arcade.models import Category, Listing
from tests.support import junk

RIGHT = {
    "category": {"name": "New", "slug": "new", "order": 1, "translations": {"es": {"name": "Ya"}}},
    "listing": {
        **{"title": "New", "slug": "new", "summary": "", "description": "", "cover_digest": ""},
        **{"game": "ludo", "options": {}, "locked": [], "status": "published", "order": 1},
        **{"categories": [["luck"]], "translations": {"pt-br": {"title": "Novo"}}},
    },
    "formerslug": {"slug": "old", "listing": ["5d0c1c0e-8f0b-4b55-9a51-0a6f3c1d0003"]},
    "look": {"name": "Lake", "links": "", "translations": {}, "colours": {}, "pictures": {}},
    "hostsite": {"name": "Blog", "key": "blog", "origins": "https://blog.example", "colours": {}},
}


@pytest.fixture(autouse=True)
def _language_put_back():
    """Django's middleware leaves the last request's language active."""
    with translation.override("en"):
        yield


@pytest.fixture
def load(tmp_path):
    def load(model, command="loaddata", **slip):
        row = {"model": f"board_arcade.{model}", "fields": {**RIGHT[model], **slip}}
        (dump := tmp_path / "listings.json").write_text(json.dumps([row]))
        call_command(command, dump, verbosity=0)

    return load


@pytest.mark.parametrize(
    ("model", "slip", "words"),
    [
        ("category", {"name": ""}, "“new”, name: it is empty"),
        ("category", {"name": " "}, "name: it is empty"),
        ("category", {"name": "a\0"}, "“a\\u0000”, name: it has a character"),
        ("category", {"name": "n" * 51}, "name: it has more than 50"),
        ("category", {"slug": "a b"}, "“New”, slug: "),
        ("category", {"translations": ["es"]}, "“New”, translations: "),
        ("category", {"translations": {"es": "Ya"}}, "“New”, translations.es: "),
        ("category", {"translations": {"es\0": {}}}, "is not a language code"),
        ("category", {"translations": {"es": {"title": "Ya"}}}, "es.title: only these"),
        ("listing", {"translations": {"es": {"title": 7}}}, "es.title: write it as text"),
        ("listing", {"translations": {"es": {"title": "\0"}}}, "es.title: it has a character"),
        ("listing", {"description": "\ud800"}, "“New”, description: it has a character"),
        ("listing", {"description": "d" * 5001}, "description: it has more than 5000"),
        ("listing", {"locked": [["board"]]}, "“New”, locked: "),
        ("listing", {"cover_digest": "a/b"}, "“New”, cover_digest: "),
        ("listing", {"slug": "ludo"}, "“New”, slug: “Ludo” already has ludo."),
        ("listing", {"game": "snakes", "options": {"jumps": "Snakes: 4-17"}}, "goes up: 4-17"),
        ("look", {"name": "n" * 41}, "name: it has more than 40"),
        ("look", {"links": "Privacy"}, "links: “Privacy” needs a label"),
        ("look", {"colours": ["red"]}, "colours: write it"),
        ("look", {"colours": {"light_page": "red"}}, "colours.light_page: write a colour"),
        ("look", {"colours": {"page": "#ffffff"}}, "colours.page: there is no such colour"),
        ("look", {"pictures": {"logo": ["a/b", 1, 1]}}, "pictures: write it"),
        ("look", {"translations": {"es": "Lago"}}, "translations.es: "),
        ("hostsite", {"origins": "blog.example/page"}, "“Blog”, origins: "),
        ("hostsite", {"secret": ""}, "“Blog”, secret: it is empty"),
        ("hostsite", {"colours": {"dark_text": 7}}, "colours.dark_text: "),
        ("formerslug", {"slug": "a b"}, "“a b”, slug: "),
    ],
)
def test_a_slip_is_refused_by_name(load, model, slip, words):
    with pytest.raises(CommandError) as caught:
        # Django's own command, which a host has.
        load(model, loaddata.Command(), **slip)
    assert words in str(caught.value)
    assert (Category.objects.count(), Listing.objects.count()) == (3, 7)


def test_whatever_is_loaded_can_be_shown(load, client):
    chance, shown = random.Random(1), 0
    for model, fields in RIGHT.items():
        for name in [*fields] * 2:
            value = chance.choice(junk.VALUES)
            value = chance.choice([value, value, {"es": {"title": value}}, {"es": {"name": value}}])
            try:
                load(model, **{name: value})
            except CommandError:
                continue
            for page in ["/", "/catalog.json"]:
                assert client.get(page, headers={"Accept-Language": "es"}).status_code == 200
            Listing.objects.exclude(slug__in=["ludo", "parchis"]).delete()
            shown += 1
    assert shown


def test_a_pasted_board_is_stored_as_pairs(load):
    load("listing", game="snakes", options={"jumps": "To,From\n22,3"})
    assert Listing.objects.get(slug="new").options == {"jumps": "3-22"}
