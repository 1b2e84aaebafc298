"""A new ready-made site becomes its owner's, through the admin alone."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from arcade.pages.models import Page
from board_arcade.models import Look
from tests.support.cataloguing import picture
from tests.support.framed_pages import game_in
from tests.support.pages import DESKTOP
from tests.support.playing import RESULT, button, play_to_the_end
from tests.support.servers import arcade_server, file_server, free_port

NAME, PASSWORD = "Lakeside Games", "seven herons wading"
GREEN, MAROON = "rgb(10, 104, 71)", "rgb(128, 0, 0)"
OURS = ["Board Arcade", "#4634b8", "#b3a8ff", "rgb(70, 52, 184)", "rgb(179, 168, 255)"]

# The page's source, its icons, and every colour that any element or its pseudo-elements has.
ALL_THAT_SHOWS = """async () => {
    const properties = [
        "color", "background-color", "background-image", "border-color", "outline-color",
        "box-shadow", "accent-color", "fill", "stroke",
    ];
    const styles = [...document.querySelectorAll(".ba, .ba *")].flatMap(element =>
        [null, "::before", "::after"].map(part => getComputedStyle(element, part)));
    const colours = new Set(styles.flatMap(style => properties.map(name => style[name])));
    const pictures = [...document.querySelectorAll("link[rel=icon], img[src$='.svg']")];
    const drawn = pictures.map(async each => (await fetch(each.href ?? each.src)).text());
    return [document.documentElement.outerHTML, ...colours, ...await Promise.all(drawn)].join();
}"""
MOST_LINES_IN_A_CELL = """Math.max(...[...document.querySelectorAll("td")].map(cell => {
    const words = new Range();
    words.selectNodeContents(cell.firstElementChild ?? cell);
    return words.getClientRects().length;
}))"""


@pytest.fixture
def new_site(tmp_path):
    environment = {"ARCADE_SIGN_UP": "1", "ARCADE_ADMIN_PASSWORD": PASSWORD, "DATABASE_URL": ""}
    with arcade_server(ARCADE_DATA_DIR=str(tmp_path / "data"), **environment) as site:
        yield site


@pytest.fixture
def static_site(tmp_path):
    (folder := tmp_path / "pages").mkdir()
    port = free_port()
    with file_server(folder, port):
        yield folder, f"http://localhost:{port}"


@pytest.fixture
def look(server):
    yield Look.objects.create(colours={"light_accent": "#0a6847"})
    Look.objects.all().delete()


def ours_in(page, frame=None):
    found = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        shown = (frame or page).evaluate(ALL_THAT_SHOWS)
        found |= {each for each in OURS if each in shown}
    return found


def save(owner):
    button(owner, "Save").click()
    expect(owner.locator(".messagelist")).to_contain_text("successfully")


def set_the_look(owner):
    owner.get_by_role("link", name="Look", exact=True).click()
    owner.locator("#id_name").fill(NAME)
    logo = {
        "name": "logo.png",
        "mimeType": "image/png",
        "buffer": picture((400, 100), kind="PNG").read(),
    }
    owner.locator("#id_logo").set_input_files(logo)
    owner.locator("#id_links").fill("Contact hello@example.com")
    owner.locator("#id_light_page").fill("white")
    owner.locator("#id_light_accent").fill("#fc0")
    expect(owner.locator("iframe")).to_be_in_viewport(ratio=0.5)
    preview = owner.frame_locator("iframe")
    expect(preview.get_by_role("alert")).to_contain_text("that works is #907300")
    expect(owner.locator("#id_light_accent + [type=color]")).to_have_value("#ffcc00")
    owner.locator("#id_light_accent").fill("#0a6847")
    expect(preview.locator(".ba-primary").first).to_have_css("background-color", GREEN)
    expect(preview.get_by_alt_text(NAME).first).to_have_js_property("naturalHeight", 96)
    save(owner)


def register(owner, site, key, origin, accent=""):
    """Returns the snippet that the admin then offers for Snakes and Ladders."""
    owner.goto(f"{site.url}/admin/board_arcade/hostsite/add/")
    for field, text in {"name": key, "key": key, "origins": origin, "light_accent": accent}.items():
        owner.locator(f"#id_{field}").fill(text)
    save(owner)
    owner.get_by_role("link", name="Listings").click()
    owner.get_by_role("link", name="Snakes and Ladders").click()
    return owner.locator(f"#snippet-{key}").input_value()


def test_an_owner_makes_it_theirs_and_a_visitor_signs_up_and_plays_in_a_frame(
    visit, audit, new_site, static_site
):
    folder, origin = static_site
    visitor = visit(new_site.url)
    assert ours_in(visitor) == set(OURS) - {"#b3a8ff"}

    owner = visit(f"{new_site.url}/admin/", viewport=DESKTOP)
    owner.get_by_label("Username").fill("admin")
    owner.get_by_label("Password").fill(PASSWORD)
    button(owner, "Log in").click()
    set_the_look(owner)
    expect(owner.locator("#site-name")).to_have_text(NAME)
    for key, accent in (("blog", ""), ("shop", "maroon")):
        snippet = register(owner, new_site, key, origin, accent)
        (folder / f"{key}.html").write_text(f"<!doctype html>{snippet}")

    visitor.goto(f"{new_site.url}/sign-up/")
    assert not ours_in(visitor)
    visitor.get_by_label("Username").fill("ana")
    for field in visitor.locator("[type=password]").all():
        field.fill(PASSWORD)
    button(visitor, "Sign up").click()
    expect(visitor).to_have_title(f"Games · {NAME}")
    expect(visitor.get_by_role("link", name="Contact")).to_be_visible()
    button(visitor, "Play with friends").first.click()
    expect(visitor.locator("[data-table]")).to_contain_text("ana")
    assert not ours_in(visitor)
    for path in (
        *("/", "/games/ludo/guide/", "/your-games/", "/your-matches/", "/account/", "/nowhere/"),
        *("/standalone/snakes-and-ladders/", "/example/", "/games/ludo/"),
    ):
        visitor.goto(new_site.url + path)
        assert not ours_in(visitor), path
    assert not audit(visitor)

    visitor.emulate_media(color_scheme="light")
    for key, accent in (("shop", MAROON), ("blog", GREEN)):
        visitor.goto(f"{origin}/{key}.html")
        game = game_in(visitor)
        expect(game.locator("[data-roll]")).to_have_css("background-color", accent)
        expect(game.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    play_to_the_end(game)
    expect(game.locator(RESULT)).to_be_visible()
    assert not ours_in(visitor, visitor.frame(url=re.compile("/embed/")))


def test_a_hosts_variables_win_over_the_owners_colours(visit, server, look):
    page = visit(f"{server.url}/example/")
    roll = page.locator("[data-roll]")
    expect(roll).to_have_css("background-color", GREEN)
    page.evaluate("""() => document.head.insertAdjacentHTML(
        "afterbegin", "<style>.ba { --ba-accent: maroon }</style>")""")
    expect(roll).to_have_css("background-color", MAROON)


def test_a_wide_table_scrolls_on_a_phone_and_breaks_no_word(visit, server):
    row = "Recommendation | `considerations` | " * 3
    page = Page.objects.create(url="/wide/", title="Wide", content=f"{row}\n{'-|' * 6}\n{row}")
    page.sites.add(settings.SITE_ID)
    phone = visit(f"{server.url}/wide/", viewport={"width": 390, "height": 844})
    page.delete()
    assert phone.evaluate(MOST_LINES_IN_A_CELL) == 1
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
