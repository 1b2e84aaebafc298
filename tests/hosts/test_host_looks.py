"""How a game looks among a host's own styles."""

import pytest
from playwright.sync_api import expect

from tests.support.looping import some
from tests.support.old_browsers import OLDEST_SUPPORTED, misspell
from tests.support.pages import DESKTOP
from tests.support.playing import ROLL, expect_table, table_in

from .hosting import shares_the_wheel
from .test_awkward_host import portal, sign_in  # noqa: F401

pytestmark = shares_the_wheel

LIGHT_TEXT, DARK_TEXT = "rgb(243, 238, 227)", "rgb(35, 40, 59)"
# The tag in the host's page, and our page in the host's layout.
PLACES = {"/": "#second .ba-inline", "/club/fun/games/snakes-and-ladders/": ".ba-page"}


@pytest.fixture(params=PLACES)
def styled(request, portal, sign_in):  # noqa: F811
    """Loads Snakes and Ladders with this as the host's stylesheet, and returns what holds it."""
    page = sign_in(f"{portal.url}{request.param}", "ana")
    page.set_viewport_size(DESKTOP)

    def styled(css, *, old=False):
        if old:
            misspell(page, OLDEST_SUPPORTED)
        css += "#first { display: none }"
        page.route("**/portal.*css", lambda route: route.fulfill(body=css, content_type="text/css"))
        page.reload()
        holder = page.locator(PLACES[request.param])
        expect_table(holder, after=0)
        return holder

    return styled


def test_a_game_follows_the_pages_scheme_and_not_the_devices(styled):
    for scheme, device, text in [
        ("normal", "dark", DARK_TEXT),
        ("dark", "light", LIGHT_TEXT),
        ("light dark", "dark", LIGHT_TEXT),
    ]:
        holder = styled(f"html {{ color-scheme: {scheme} }}")
        holder.page.emulate_media(color_scheme=device)
        expect(table_in(holder)).to_have_css("color", text)
    expect(table_in(styled("", old=True))).to_have_css("color", DARK_TEXT)


def test_a_hosts_colours_for_both_schemes_leave_roll_filled(styled):
    css = "html { color-scheme: dark } .ba { --ba-accent: light-dark(#010203, #a0b0c0) }"
    expect(styled(css).locator(ROLL)).to_have_css("background-color", "rgb(160, 176, 192)")
    roll = styled(css.replace("light-dark", "unknown"), old=True).locator(ROLL)
    expect(roll).to_have_css("background-color", DARK_TEXT)
    expect(roll).to_have_css("color", "rgb(255, 255, 255)")


@pytest.mark.parametrize("old", [False, True])
def test_the_board_fits_under_a_tall_header_with_margins(styled, old):
    holder = styled("body > header { height: 240px }", old=old)
    panel = holder.bounding_box()
    board = holder.locator("[data-board]").bounding_box()
    assert board["height"] > 400
    assert board["y"] + board["height"] <= DESKTOP["height"] - 8
    for part in some(holder.locator("[data-board], .ba-positions, h1").all()):
        box = part.bounding_box()
        assert min(box["x"] - panel["x"], box["y"] - panel["y"]) >= 12
