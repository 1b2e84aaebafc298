import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from PIL import Image

from board_arcade.look.footer import links_in
from board_arcade.models import HostSite, Look, LookPicture
from tests.support.admin_pages import as_sent
from tests.support.cataloguing import meta, picture, upload
from tests.support.framing import register_site
from tests.support.looks import GREEN, LOOK, colours_of, errors, save

PREVIEW = "/admin/board_arcade/look/preview/"


def shown(client, pattern):
    address = re.search(pattern, client.get("/").text)[1]
    return Image.open(BytesIO(client.get(address).content))


def test_the_admin_has_one_page_for_the_look_and_opening_it_stores_nothing(admin_client):
    assert admin_client.get("/admin/board_arcade/look/", follow=True).redirect_chain[0][0] == LOOK
    assert not Look.objects.exists()
    for name in ("Lakeside", "Hilltop"):
        save(admin_client, name=name)
    assert [look.name for look in Look.objects.all()] == ["Hilltop"]


def test_only_those_who_may_change_the_look_see_it(staff):
    editor, owner = staff("change_listing"), staff("change_look")
    assert [editor.get(LOOK).status_code, editor.post(PREVIEW).status_code] == [403, 403]
    assert save(owner, name="Lakeside").status_code == 302


def test_an_unreadable_colour_is_refused_with_the_nearest_that_works(admin_client):
    typed = {"name": "Lakeside", "light_page": "white", "light_text": "#ccc"}
    refused = save(admin_client, **typed, logo=picture())
    assert "The nearest colour that works is #767676." in errors(refused)["light_text"][0]
    assert "Choose it again" in errors(refused)["logo"][0]
    assert as_sent(refused).items() >= {name: [value] for name, value in typed.items()}.items()
    assert not Look.objects.exists()
    assert save(admin_client, **{**typed, "light_text": "#767676"}).status_code == 302


def test_cards_on_which_the_pages_text_is_lost_are_refused(admin_client):
    refused = save(admin_client, light_page="#eee", light_surface="#222")
    assert list(errors(refused)) == ["light_surface"]


def test_a_stale_form_does_not_undo_a_later_change(admin_client):
    opened = as_sent(admin_client.get(LOOK))
    save(admin_client, **GREEN)
    assert admin_client.post(LOOK, {**opened, "name": "Lakeside"}).status_code == 200
    assert Look.objects.get().colours == GREEN


@pytest.mark.parametrize(
    ("line", "link"),
    [
        ("Privacy /privacy/", ("Privacy", "/privacy/")),
        (
            "\ufeff Who we are |  https://a.example/?b=c\r\n\r\n",
            ("Who we are", "https://a.example/?b=c"),
        ),
        ("Write to us:\thelp@example.com", ("Write to us", "mailto:help@example.com")),
        ("Mail mailto:help@example.com", ("Mail", "mailto:help@example.com")),
        ("Privacy|/privacy/", ("Privacy", "/privacy/")),
        *[(f"Privacy /privacy/{end}", ("Privacy", "/privacy/")) for end in ",;.\u200b\u2060"],
        ("Privacy /privacy/ \u200b ,\n\u200b", ("Privacy", "/privacy/")),
        ("Privacy \u2013 /privacy/", ("Privacy", "/privacy/")),
        ("\u2022 Privacy -> /privacy/", ("Privacy", "/privacy/")),
        ("- [Who we are](/us_(all)/),", ("Who we are", "/us_(all)/")),
        ("Acme https://example.com/Acme_Inc.", ("Acme", "https://example.com/Acme_Inc.")),
        ("Mail help@example.com.", ("Mail", "mailto:help@example.com")),
        ("Mail help@example.com;", ("Mail", "mailto:help@example.com")),
        ("Mail help@example.com,.", ("Mail", "mailto:help@example.com")),
        ("a\u200cb /c/", ("a\u200cb", "/c/")),
        ("Terms/Privacy /legal/", ("Terms/Privacy", "/legal/")),
        ("Terms / Privacy /legal/", ("Terms / Privacy", "/legal/")),
        (
            "Write to a@example.com a@example.com",
            ("Write to a@example.com", "mailto:a@example.com"),
        ),
    ],
)
def test_a_link_may_be_typed_in_the_usual_ways(line, link):
    assert links_in(line) == (link,)


@pytest.mark.parametrize(
    "line",
    [
        *[
            f"One {x} Terms /terms/"
            for x in ("/privacy/,", "https://example.com/ |", "a@example.com")
        ],
        "Terms /terms/ /cookies/",
        "/terms/ Cookies /cookies/",
        "Terms:/terms/ /cookies/",
        "[Terms](/terms/),[Cookies](/cookies/)",
    ],
)
def test_two_links_on_one_line_are_refused(admin_client, line):
    (problem,) = errors(save(admin_client, links=line))["links"]
    assert "more than one address" in problem


@pytest.mark.parametrize("field", ["links", "links_es"])
@pytest.mark.parametrize(
    "line", ["Run javascript:alert(1)", "Away //example.com", "Away /\\example.com", "/privacy/"]
)
def test_a_link_that_is_unsafe_or_has_no_label_is_refused(admin_client, field, line):
    assert list(errors(save(admin_client, **{field: f"Home /\n{line}"}))) == [field]


@pytest.mark.parametrize(
    ("size", "is_named"),
    [((100, 300), True), ((110, 100), True), ((180, 100), True), ((200, 100), False)],
)
def test_the_name_stands_beside_a_logo_that_is_not_wide(admin_client, client, size, is_named):
    save(admin_client, name="Lakeside", logo=upload(Image.new("RGB", size, "red"), "PNG"))
    page = client.get("/").text
    assert ("<span>Lakeside</span>" in page) == is_named
    assert ('alt="Lakeside"' in page) != is_named


def test_a_logo_keeps_its_shape_and_transparency_and_loses_its_margin(admin_client, client):
    logo = Image.new("RGBA", (3000, 1000))
    logo.paste("red", (500, 300, 2500, 700))
    logo.paste((0, 0, 0, 0), (1000, 400, 2000, 600))
    save(admin_client, name="Lakeside", logo=upload(logo, "PNG"))
    small = shown(client, r'class="ba-logo" src="([^"]+)" alt="Lakeside"')
    assert (small.height, round(small.width / small.height)) == (96, 5)
    assert small.getpixel((20, 48)) == (255, 0, 0, 255)
    assert small.getpixel((small.width // 2, 48))[3] == 0


def test_the_catalog_is_shared_with_the_logo_and_a_game_with_its_cover(admin_client, client):
    save(admin_client, light_page="#ccddee", logo=picture())
    poster = shown(client, r'og:image" content="([^"]+)"')
    assert poster.size == (1200, 630)
    assert poster.getpixel((5, 5)) == pytest.approx((0xCC, 0xDD, 0xEE), abs=3)
    assert poster.getpixel((600, 315)) == pytest.approx((255, 0, 0), abs=3)
    assert meta(client.get("/games/ludo/"), "og:image").endswith("ludo-cover.jpg")


def test_a_logo_on_dark_needs_a_main_logo(admin_client):
    assert "needs a main logo" in errors(save(admin_client, dark_logo=picture()))["dark_logo"][0]
    assert save(admin_client, logo=picture(), dark_logo=picture()).status_code == 302
    assert list(errors(save(admin_client, remove_logo="on"))) == ["dark_logo"]
    assert save(admin_client, remove_logo="on", remove_dark_logo="on").status_code == 302


@pytest.mark.parametrize("field", ["logo", "dark_logo", "icon"])
def test_a_picture_with_nothing_to_see_is_refused(admin_client, field):
    empty = picture(mode="RGBA", colour=(255, 0, 0, 0), kind="PNG")
    assert "wholly transparent" in errors(save(admin_client, **{field: empty}))[field][0]


def test_an_icon_is_made_square(admin_client, client):
    save(admin_client, icon=picture((800, 400)))
    assert shown(client, r'rel="icon" href="([^"]+)"').size == (192, 192)


def test_a_picture_stays_until_it_is_replaced_or_removed(admin_client, client):
    save(admin_client, logo=picture())
    first = Look.objects.get().logo.url
    save(admin_client, name="Lakeside")
    assert "immutable" in client.get(first)["Cache-Control"]
    save(admin_client, logo=picture(colour="blue"))
    assert client.get(first).url == Look.objects.get().logo.url
    save(admin_client, remove_logo="on")
    assert client.get(first).status_code == 404
    assert not LookPicture.objects.exists()


@pytest.mark.parametrize("field", ["logo", "dark_logo", "icon"])
@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: SimpleUploadedFile("logo.svg", b"<svg onload='alert(1)'/>"), "is not a JPEG"),
        (lambda: picture((8000, 4501), "1", 0, "PNG"), "over 36 megapixels"),
        (lambda: SimpleUploadedFile("logo.png", bytes(20 * 2**20 + 1)), "over 20 MB"),
    ],
)
def test_a_picture_has_a_covers_limits(admin_client, field, make, problem):
    assert problem in errors(save(admin_client, **{field: make()}))[field][0]


def test_the_preview_shows_what_is_typed_and_saves_nothing(admin_client):
    typed = {**GREEN, "name": "Lakeside", "links": "Privacy /privacy/", "dark_text": "#111"}
    preview = admin_client.post(f"{PREVIEW}?of=1", {**typed, "logo": picture((400, 100))})
    assert colours_of(admin_client, preview)["light-accent"] == "#0a6847"
    for part in ('alt="Lakeside"', 'src="data:image/png', ">Privacy<", "#111111 is too hard"):
        assert part in preview.text
    assert not Look.objects.exists()
    assert not LookPicture.objects.exists()
    assert preview.context["swatches"]["dark_text"] == "#111111"


def test_a_sites_colours_are_checked_against_the_looks(admin_client):
    site = register_site()
    page = f"/admin/board_arcade/hostsite/{site.pk}/change/"
    save(admin_client, light_page="#101010")
    assert list(errors(save(admin_client, page, light_accent="navy"))) == ["light_accent"]
    save(admin_client, page, light_accent="gold")
    assert HostSite.objects.get().colours == {"light_accent": "#ffd700"}


def test_the_look_travels_in_a_dump(admin_client, client, tmp_path):
    save(admin_client, **GREEN, name="Lakeside", logo=picture())
    before, dump = client.get("/games/ludo/guide/").text, tmp_path / "look.json"
    call_command("dumpdata", "board_arcade.look", "board_arcade.lookpicture", output=dump)
    Look.objects.all().delete()
    LookPicture.objects.all().delete()
    call_command("loaddata", dump)
    assert meta(client.get("/"), "og:site_name") == "Lakeside"
    assert Look.objects.get().logo.url in before
    assert shown(client, r'class="ba-logo" src="([^"]+)"').height == 96
