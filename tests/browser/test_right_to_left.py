"""Under dir="rtl" the page mirrors, and the board and the die do not."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, PHONE
from tests.support.playing import sit_at
from tests.support.staging import Guest, awaits_choice, stage

TURN = "dir => document.querySelectorAll('html, .ba[dir]').forEach(node => node.dir = dir)"
MIRRORED = (
    ".ba-brand, [data-board], .ba-seat, .ba-seat > :not(.ba-unseen, :empty), [data-die], .ba-move, "
    "[data-hint], [data-status], .ba-pill, .ba-tools > *"
)
MIDDLES = """nodes => nodes.map(node => {
    const { x, width } = node.getBoundingClientRect();
    return x + width / 2;
})"""
WITHIN_SVG = """nodes => nodes.map(node =>
    node.getBoundingClientRect().x - node.ownerSVGElement.getBoundingClientRect().x)"""
# A host's own board may hold text that is not centred.
ADD_TEXT = """board => board.insertAdjacentHTML("beforeend", '<text x="99" y="99">Go!</text>')"""


def test_the_page_mirrors_around_a_board_that_does_not(visit, server):
    guest = Guest()
    page = sit_at(visit, server, stage("ludo", [guest], teams=True, until=awaits_choice), guest)
    page.locator("[data-board]").evaluate(ADD_TEXT)
    mirrored = page.locator(MIRRORED)
    drawn = page.locator(
        "[data-board] :is(text, [data-square]):not(defs *), [data-die] circle:visible"
    )
    for screen in (PHONE, DESKTOP):
        page.set_viewport_size(screen)
        page.evaluate(TURN, "ltr")
        middles, places = mirrored.evaluate_all(MIDDLES), drawn.evaluate_all(WITHIN_SVG)
        page.evaluate(TURN, "rtl")
        flipped = [screen["width"] - x for x in mirrored.evaluate_all(MIDDLES)]
        assert flipped == pytest.approx(middles, abs=1)
        assert drawn.evaluate_all(WITHIN_SVG) == pytest.approx(places, abs=1)
    expect(page.locator("[data-commitment]")).to_have_css("direction", "ltr")
