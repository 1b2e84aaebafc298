"""`loaddata` with a dump that someone has edited."""

import json
import random

import pytest
from django.core.management import call_command
from django.core.serializers.base import DeserializationError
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
}


@pytest.fixture(autouse=True)
def _language_put_back():
    """Django's middleware leaves the last request's language active."""
    with translation.override("en"):
        yield


@pytest.fixture
def load(tmp_path):
    def load(model, **slip):
        row = {"model": f"board_arcade.{model}", "fields": {**RIGHT[model], **slip}}
        (dump := tmp_path / "listings.json").write_text(json.dumps([row]))
        call_command("loaddata", dump, verbosity=0)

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
        ("formerslug", {"slug": "a b"}, "“a b”, slug: "),
    ],
)
def test_a_slip_is_refused_by_name(load, model, slip, words):
    with pytest.raises(ValueError, match="Problem installing") as caught:
        load(model, **slip)
    assert words in str(caught.value)
    assert (Category.objects.count(), Listing.objects.count()) == (3, 5)


def test_whatever_is_loaded_can_be_shown(load, client):
    chance, shown = random.Random(1), 0
    for model, fields in RIGHT.items():
        for name in [*fields] * 2:
            value = chance.choice(junk.VALUES)
            value = chance.choice([value, value, {"es": {"title": value}}, {"es": {"name": value}}])
            try:
                load(model, **{name: value})
            except (ValueError, DeserializationError):
                continue
            for page in ["/", "/catalog.json"]:
                assert client.get(page, headers={"Accept-Language": "es"}).status_code == 200
            Listing.objects.exclude(slug__in=["ludo", "parchis"]).delete()
            shown += 1
    assert shown
