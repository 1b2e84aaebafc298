"""An admin's page is opened, someone else saves a change, and then the first page is saved."""

from datetime import UTC, datetime

import pytest

from arcade.pages.models import Page, Translation
from board_arcade.models import Category, HostSite, Listing
from board_arcade.web.stale_forms import DELETED, THEIRS_SHOWN, WARNING, YOURS_SHOWN
from tests.support.admin_pages import as_sent
from tests.support.cataloguing import LISTINGS, change, picture

pytestmark = pytest.mark.django_db


@pytest.fixture
def ludo():
    return Listing.objects.get(slug="ludo")


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def errors(response):
    return response.context["adminform"].form.errors


def test_a_listing_retired_meanwhile_stays_retired_and_nothing_typed_is_lost(admin_client, ludo):
    opened = as_sent(admin_client.get(page_of(ludo)))
    admin_client.post(LISTINGS, {"action": "retire", "_selected_action": ludo.pk, "index": 0})

    typed = {"summary": "New words", "title_es": "Ludito"}
    warned = admin_client.post(page_of(ludo), opened | typed)
    assert errors(warned) == {"__all__": [WARNING], "status": [THEIRS_SHOWN]}
    ludo.refresh_from_db()
    assert (ludo.status, ludo.translations["es"]["title"]) == ("retired", "Ludo")

    assert admin_client.post(page_of(ludo), as_sent(warned)).status_code == 302
    ludo.refresh_from_db()
    assert (ludo.status, ludo.summary) == ("retired", "New words")
    assert ludo.translations["es"]["title"] == "Ludito"


def test_every_kind_of_field_takes_up_the_other_change(admin_client, ludo):
    change(ludo, publish_at=datetime(2030, 1, 1, 1, 1, 1, 999, tzinfo=UTC))
    opened = as_sent(admin_client.get(page_of(ludo)))
    theirs = {
        "description": "Theirs",
        "featured": True,
        "has_public_tables": False,
        "order": 0,
        "publish_at": datetime(2031, 2, 3, 4, 5, tzinfo=UTC),
        "locked": ["quick"],
        "translations": {"fr": {"title": "Petits chevaux"}},
    }
    change(ludo, options={"board": "parchis"}, **theirs)
    ludo.categories.clear()

    warned = admin_client.post(page_of(ludo), opened)
    assert {note for notes in errors(warned).values() for note in notes} == {WARNING, THEIRS_SHOWN}
    assert admin_client.post(page_of(ludo), as_sent(warned)).status_code == 302
    ludo.refresh_from_db()
    assert {name: getattr(ludo, name) for name in theirs} == theirs
    assert ludo.options["board"] == "parchis"
    assert not ludo.categories.exists()


def test_a_field_that_both_changed_keeps_what_was_typed(admin_client, ludo):
    opened = as_sent(admin_client.get(page_of(ludo)))
    change(ludo, title="Theirs")
    warned = admin_client.post(page_of(ludo), opened | {"title": "Mine", "cover": picture()})
    assert errors(warned)["title"] == [YOURS_SHOWN]
    assert errors(warned)["cover"] == ["This picture was not saved. Choose it again."]

    change(ludo, order=7)
    warned_again = admin_client.post(page_of(ludo), as_sent(warned))
    assert errors(warned_again).keys() == {"__all__", "order"}
    admin_client.post(page_of(ludo), as_sent(warned_again))
    ludo.refresh_from_db()
    assert (ludo.title, ludo.order) == ("Mine", 7)


def test_saving_the_same_thing_twice_gives_no_warning(admin_client, ludo):
    typed = as_sent(admin_client.get(page_of(ludo))) | {"article": "One\r\n\r\nTwo "}
    assert [admin_client.post(page_of(ludo), typed).status_code for _ in range(2)] == [302, 302]


def test_the_list_keeps_a_change_to_another_row_and_each_form_beside_its_title(admin_client):
    opened = as_sent(admin_client.get(LISTINGS))
    Listing.objects.filter(slug="backgammon").update(featured=True)

    warned = admin_client.post(LISTINGS, opened | {"form-1-order": 99, "_save": ""})
    assert str(WARNING) in warned.text
    rows = warned.context["cl"]
    assert [str(row.pk) for row in rows.result_list] == [
        opened[f"form-{n}-id"][0] for n in range(7)
    ]

    assert admin_client.post(LISTINGS, as_sent(warned) | {"_save": ""}).status_code == 302
    assert Listing.objects.get(slug="backgammon").featured
    assert Listing.objects.get(slug="ludo").order == 99


def test_the_list_is_shown_again_if_a_row_was_deleted_meanwhile(admin_client):
    opened = as_sent(admin_client.get(LISTINGS))
    Listing.objects.filter(slug="parchis").delete()
    refused = admin_client.post(LISTINGS, opened | {"form-1-order": 99, "_save": ""})
    assert as_sent(refused)["form-1-order"] == ["99"]


@pytest.mark.parametrize("model", [Category, HostSite])
def test_other_admins_warn_too(admin_client, model):
    HostSite.objects.create(name="Blog", key="blog", origins="https://blog.example")
    row = model.objects.first()
    opened = as_sent(admin_client.get(page_of(row)))
    change(row, name="Theirs")
    assert errors(admin_client.post(page_of(row), opened))["name"] == [THEIRS_SHOWN]


def test_the_look_warns_even_if_it_was_opened_before_it_was_ever_saved(admin_client):
    page = admin_client.get("/admin/board_arcade/look/").url
    opened = as_sent(admin_client.get(page))
    assert admin_client.post(page, opened | {"name": "Theirs"}).status_code == 302
    warned = admin_client.post(page, opened)
    assert errors(warned) == {"__all__": [WARNING], "name": [THEIRS_SHOWN]}


def test_a_row_inside_another_rows_form_is_checked_too(admin_client):
    page = Page.objects.create(url="/privacy/", title="Privacy", content="Little")
    spanish = Translation.objects.create(page=page, language="es", title="Datos", content="Pocos")
    opened = as_sent(admin_client.get(page_of(page)))
    change(spanish, content="Muy pocos")

    warned = admin_client.post(page_of(page), opened | {"title": "Your data"})
    assert str(WARNING) in warned.text
    assert admin_client.post(page_of(page), as_sent(warned)).status_code == 302
    assert (Page.objects.get().title, Translation.objects.get().content) == (
        "Your data",
        "Muy pocos",
    )


def save_as_new(client, address, warned):
    assert str(DELETED) in warned.text
    assert 'name="_saveasnew"' in warned.text
    assert client.post(address, as_sent(warned) | {"_saveasnew": ""}).status_code == 302


def test_a_listing_deleted_meanwhile_can_be_saved_as_new(admin_client, ludo):
    opened = as_sent(admin_client.get(address := page_of(ludo)))
    ludo.delete()
    typed = {"article": "An hour's work", "title_es": "Ludito", "_continue": ""}
    warned = admin_client.post(address, opened | typed)
    assert not Listing.objects.filter(slug="ludo").exists()

    save_as_new(admin_client, address, warned)
    ludo = Listing.objects.get(slug="ludo")
    assert (ludo.article, ludo.translations["es"]["title"]) == ("An hour's work", "Ludito")


def test_a_page_deleted_meanwhile_keeps_its_translations(admin_client):
    page = Page.objects.create(url="/privacy/", title="Privacy", content="Little")
    Translation.objects.create(page=page, language="es", title="Datos", content="Pocos")
    opened = as_sent(admin_client.get(address := page_of(page)))
    page.delete()
    save_as_new(admin_client, address, admin_client.post(address, opened | {"content": "Less"}))
    assert (Page.objects.get().content, Translation.objects.get().content) == ("Less", "Pocos")


def test_only_someone_who_may_add_is_offered_a_deleted_row_as_new(staff, ludo):
    editor = staff("change_listing")
    opened = as_sent(editor.get(address := page_of(ludo)))
    ludo.delete()
    assert editor.post(address, opened).url == "/admin/"
