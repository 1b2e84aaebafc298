"""How the script draws a host's game with text, nobody's piece, flips and many moves."""

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.listings import set_listing
from tests.support.playing import MOVE, button, centre, expect_table, log_lines, piece, sit_at
from tests.support.staging import Guest, stage

# Holds every animation at its start, and lets a test read how it would end.
HOLD_ANIMATIONS = """() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
        this.endsAs = frames.at(-1).transform;
        const animation = animate.call(this, frames, timing);
        animation.pause();
        return animation;
    };
}"""


@pytest.fixture
def table(visit, server, settings):
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.flips.Flips"]}
    set_listing("flips", title="Flips", game="flips")
    ana = Guest("Ana")
    match = stage("flips", [ana, Guest("Bo")])
    yield lambda **options: sit_at(visit, server, match, ana, **options)
    Listing.objects.filter(slug="flips").delete()


def test_all_of_many_buttons_are_in_sight(table):
    page = table(viewport={"width": 360, "height": 640})
    boxes = [each.bounding_box() for each in page.locator(MOVE).all()]
    assert len(boxes) == 19
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 360 for box in boxes)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_new_piece_is_whole_while_it_appears(table):
    page = table(reduced_motion="no-preference")
    page.evaluate(HOLD_ANIMATIONS)
    button(page, "Cell 7").click()
    expect(piece(page, 0, 7)).to_have_text("7")
    assert "scale(0.5)" in piece(page, 0, 7).evaluate("node => node.endsAs")


def test_a_tap_on_a_landing_plays_and_the_ring_is_on_that_disc_and_not_the_flipped(table):
    page = table()
    expect(page.locator(".ba-text")).to_have_text("<b>19</b> free")
    landing = page.locator(".ba-target[data-action='7'] circle")
    expect(landing).to_have_css("fill", "none")
    page.mouse.click(*centre(landing))
    expect_table(page, after=1)
    expect(page.locator(".ba-text")).to_have_text("<b>18</b> free")
    expect(page.locator(".ba-piece[data-seat='2'] [data-colour=grey]")).to_be_visible()
    for _ in ("as pushed", "as loaded"):
        expect(page.locator(".ba-piece[data-last]")).to_have_text(["7"])
        ring = page.locator(".ba-trail circle").last
        assert centre(ring) == pytest.approx(
            centre(piece(page, 0, 7).locator("circle").last), abs=1
        )
        page.reload()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_bar_of_a_line_of_the_log_has_an_outline_in_the_pages_own_colours(table, scheme):
    page = table(color_scheme=scheme)
    button(page, "Cell 7").click()
    outline = log_lines(page).first.evaluate("x => getComputedStyle(x, '::before').boxShadow")
    assert outline.startswith("rgb(178, 183, 202)" if scheme == "dark" else "rgb(91, 96, 117)")
