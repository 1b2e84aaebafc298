"""Pages that are written in the ready-made site's admin."""

import pytest
from asgiref.sync import async_to_sync
from django.utils import translation

from arcade.pages.models import Page
from tests.support.admin_pages import as_sent

pytestmark = pytest.mark.django_db

PAGES = "/admin/arcade_pages/page/"
SPANISH = {"language": "es", "title": "Privacidad", "content": "Guardamos **poco**."}


@pytest.fixture(autouse=True)
def _language_put_back():
    with translation.override("en"):
        yield


@pytest.fixture
def editor(staff):
    return staff("add_page", "change_page")


def add(client, *translations, **typed):
    form = {"title": "Privacy", "url": "/privacy/", "content": "We keep **little**.", **typed}
    form |= {"translations-TOTAL_FORMS": len(translations), "translations-INITIAL_FORMS": 0}
    for number, fields in enumerate(translations):
        form |= {f"translations-{number}-{name}": value for name, value in fields.items()}
    return client.post(f"{PAGES}add/", form)


def test_a_page_is_shown_in_the_layout_and_in_the_readers_language(editor, client):
    assert add(editor, SPANISH).status_code == 302
    english = client.get("/privacy/").text
    assert all(x in english for x in ("<h1>Privacy</h1>", "<strong>little</strong>", "ba-brand"))
    spanish = client.get("/privacy/", headers={"Accept-Language": "es-MX"}).text
    assert all(x in spanish for x in ("<title>Privacidad ·", "<strong>poco</strong>"))


def test_a_language_without_a_translation_gets_the_pages_own_text(editor, async_client):
    add(editor)
    answer = async_to_sync(async_client.get)("/privacy/", headers={"Accept-Language": "es"})
    assert "<h1>Privacy</h1>" in answer.text


def test_what_is_typed_runs_no_code(editor, client):
    add(editor, title="<i>A</i> & B", content="<script>x</script> [a](javascript:x) {{ 1|add:1 }}")
    page = client.get("/privacy/").text
    assert [each for each in ("<i>", "<script>x", 'href="javascript') if each in page] == []
    assert "{{ 1|add:1 }}" in page


@pytest.mark.parametrize("typed", ["privacy", " /Privacy ", "//privacy//"])
def test_an_address_is_tidied_where_it_is_typed_and_where_it_is_asked_for(editor, client, typed):
    add(editor, url=typed)
    assert client.get("/privacy/").status_code == 200
    assert client.get("/privacy").url == client.get("/Privacy/").url == "/privacy/"


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        *[
            (each, "The site already uses")
            for each in ("/sign-up/", "account", "/admin/help/", "/games/new/", "/static/a/")
        ],
        ("/robots.txt", "The site already uses"),
        ("/PRIVACY", "Another page is at /privacy/"),
        *[(each, "Write an address like") for each in ("/", "/a b/", "/../a/", "https://a.b/c/")],
    ],
)
def test_an_address_that_would_not_lead_to_the_page_is_refused(editor, address, problem):
    add(editor)
    refused = add(editor, url=address, content="A long text").text
    assert (problem in refused, "A long text" in refused, Page.objects.count()) == (True, True, 1)


def test_a_language_has_one_translation_and_a_text_a_limit(editor):
    assert "duplicate" in add(editor, SPANISH, SPANISH).text
    assert "at most 20000 characters" in add(editor, content="a" * 20_001).text
    assert add(editor, content="a\r\n" * 10_000).status_code == 302


def test_the_admin_never_speaks_of_sites(editor, admin_client):
    add(editor, SPANISH)
    form = admin_client.get(f"{PAGES}{Page.objects.get().pk}/change/").text
    assert 'href="/privacy/" class="viewsitelink"' in form
    index = admin_client.get("/admin/").text
    assert [x for x in ('name="sites"', "/admin/sites/", "/flatpages/") if x in form + index] == []


def test_a_translation_outlives_its_language_and_needs_the_pages_permission(
    editor, staff, settings
):
    add(editor, SPANISH)
    settings.LANGUAGES = [("en", "English")]
    path = f"{PAGES}{Page.objects.get().pk}/change/"
    form = {**as_sent(editor.get(path)), "translations-0-title": "Datos"}
    reader = staff("view_page")
    assert ("Privacidad" in reader.get(path).text, reader.post(path, form).status_code) == (
        True,
        403,
    )
    assert editor.post(path, form).status_code == 302
    assert list(Page.objects.get().translations.values_list("language", "title")) == [
        ("es", "Datos")
    ]


def test_other_addresses_are_still_not_found(editor, client):
    add(editor)
    paths = ["/nowhere/", "/nowhere", "/privacy/more/", "/%00/", "/games/privacy/"]
    assert {client.get(path).status_code for path in paths} == {404}
    assert client.post("/privacy/").status_code == 404
