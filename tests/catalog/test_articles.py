"""A listing's search title and article, from the admin's form to the game's page."""

import json
import re

import pytest
from django.contrib.messages import WARNING, get_messages
from django.core.management import call_command

from board_arcade.models import Listing
from board_arcade.web.markdown import MAX_LENGTH, _rendered
from tests.support.cataloguing import LISTINGS, cards, change, meta, submit

pytestmark = pytest.mark.usefixtures("bilingual")

PAGE, PREVIEW = "/games/quick-teams/", f"{LISTINGS}preview/article/"
SPANISH = {"Accept-Language": "es"}


def title(response):
    return re.search(r"<title>(.*?)( · .*)?</title>", response.text)[1]


def test_each_language_gets_its_own_search_title_and_article(editor, client, quick_teams):
    english = {"search_title": "Fast Ludo", "article": "# Win\r\n\r\nBe **bold**, <b>"}
    submit(editor, quick_teams, **english, search_title_es="Ludo veloz", article_es="# Gana")

    page = client.get(PAGE)
    assert title(page) == meta(page, "og:title") == "Fast Ludo"
    assert "<h1>Quick team Ludo</h1>" in page.text
    article = "<h2>Win</h2>\n<p>Be <strong>bold</strong>, &lt;b&gt;</p>"
    assert page.text.index("<board-arcade-holder") < page.text.index(article)

    page = client.get(PAGE, headers=SPANISH)
    assert title(page) == meta(page, "og:title") == "Ludo veloz"
    assert "<h2>Gana</h2>" in page.text
    assert "<h2>Win</h2>" not in page.text


def test_a_translation_that_is_left_behind_gets_a_warning(editor):
    def warnings(**typed):
        saved = submit(editor, Listing.objects.get(slug="ludo"), **typed)
        assert saved.status_code == 302
        return [str(each) for each in get_messages(saved.wsgi_request) if each.level == WARNING]

    description = Listing.objects.get(slug="ludo").description
    assert not warnings(description=description.replace("\n", "\r\n"))
    (warning,) = warnings(article="Mine", search_title="My Ludo")
    assert "still see the earlier text of: Search title, Article." in warning
    assert not warnings(article="Ours", article_es="Nuestro", search_title="A", search_title_es="")


@pytest.mark.parametrize("field", ["article", "article_es"])
def test_a_link_that_lacks_its_scheme_is_refused(editor, quick_teams, field):
    refused = submit(editor, quick_teams, **{field: "[Us](www.example.com)"})
    assert "“www.example.com” would" in refused.context["adminform"].form.errors[field][0]


def test_a_translated_title_comes_before_an_untranslated_search_title(client, quick_teams):
    change(quick_teams, search_title="Fast Ludo", translations={"es": {"title": "Ludo rápido"}})
    assert title(client.get(PAGE, headers=SPANISH)) == "Ludo rápido"


def test_without_them_the_page_is_as_it_was_and_a_description_stays_plain(client, quick_teams):
    change(quick_teams, description="# One *two*\nthree")
    page = client.get(PAGE)
    assert title(page) == meta(page, "og:title") == "Quick team Ludo"
    assert "<p># One *two*<br>three</p>" in page.text
    assert "ba-article" not in page.text


def test_an_article_is_rendered_once_and_never_for_the_catalog(client, quick_teams):
    change(quick_teams, article="Unlike Backgammon, this is quick.")
    _rendered.cache_clear()
    assert cards(client.get("/", {"q": "backgammon"})) == ["Backgammon"]
    assert _rendered.cache_info().misses == 0
    for _ in range(3):
        client.get(PAGE)
    assert _rendered.cache_info().misses == 1


@pytest.mark.parametrize("suffix", ["", "_es"])
def test_what_cannot_be_saved_is_refused_at_its_field_and_kept(editor, quick_teams, suffix):
    typed = {f"article{suffix}": "a" * (MAX_LENGTH + 1), f"home{suffix}": "javascript:alert(1)"}
    form = submit(editor, quick_teams, **typed).context["adminform"].form
    assert {name: len(errors) for name, errors in form.errors.items()} == dict.fromkeys(typed, 1)
    assert {name: form[name].value() for name in typed} == typed


def test_the_preview_is_for_editors_and_stores_nothing(editor, staff, quick_teams):
    def preview(text):
        return editor.post(PREVIEW, {"article": text}).json()["html"]

    assert "<h2>Win</h2>" in preview("# Win")
    assert "at most 20000 characters" in preview("a" * (MAX_LENGTH + 1))
    assert not preview("").strip()
    assert not Listing.objects.filter(article="# Win").exists()
    assert staff("view_listing").post(PREVIEW, {"article": "a"}).status_code == 403


def test_view_on_site_after_a_refused_slug_leads_to_the_listing_itself(editor, quick_teams):
    assert submit(editor, quick_teams, slug="ludo").context["absolute_url"] == PAGE


def load(path, **fields):
    row = {"title": "Old", "slug": "old", "game": "ludo", **fields}
    path.write_text(json.dumps([{"model": "board_arcade.listing", "fields": row}]))
    call_command("loaddata", path, verbosity=0)
    return Listing.objects.get(slug="old")


def test_a_dump_from_before_articles_loads(tmp_path):
    text = load(tmp_path / "old.json", translations={"es": {"title": "Viejo"}}).text
    assert (text.page_title, text.article, text.home) == ("Old", "", "")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"article": "a" * (MAX_LENGTH + 1)}, "article: it has more than 20000"),
        ({"translations": {"es": {"home": "javascript:a"}}}, r"es\.home: .* is not an address"),
    ],
)
def test_a_dump_is_checked_as_the_form_is(tmp_path, fields, cause):
    with pytest.raises(Exception, match=cause):
        load(tmp_path / "bad.json", **fields)
