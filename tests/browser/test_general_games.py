"""The script with a host's game that is no race."""

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.listings import set_listing
from tests.support.looping import some
from tests.support.playing import (
    ROLL,
    button,
    centre,
    expect_table,
    piece,
    sit_at,
    status,
)
from tests.support.staging import Guest, stage, stored

PIECES = ".ba-piece"


@pytest.fixture(autouse=True)
def stones(server, settings):
    settings.BOARD_ARCADE = {"GAMES": ["tests.support.stones.Stones"]}
    set_listing("stones", title="Stones", game="stones")
    yield
    Listing.objects.filter(slug="stones").delete()


def press(page, *names):
    """From a script, since a tap on a button that has only just appeared is ignored."""
    for name in names:
        button(page, name).dispatch_event("click")


def test_a_first_turn_of_three_steps_opens_the_match(visit, server):
    page = visit(f"{server.url}/games/stones/?players=2", reduced_motion="no-preference")
    expect_table(page, stage="seeding")
    for area in (0, 1):
        page.mouse.click(*centre(page.locator(".ba-area").nth(area)))
    expect(status(page)).to_have_text("1 to lay.")
    expect(page.locator(ROLL)).to_have_count(0)
    press(page, "Cell 6", "Confirm")
    expect_table(page, after=2)
    expect(page.locator("[data-log] li").last).to_have_text("You played (1, 3, 6).")
    expect(page.locator(f"{PIECES}[data-seat='0']")).to_have_text(["6"])
    taken = page.locator(f"{PIECES}[data-seat='1']").all_text_contents()
    assert sorted(map(str.strip, taken)) == ["1", "2", "3"]


def test_steps_outlast_other_news_and_can_be_taken_back(visit, server):
    ana, ben = Guest("Ana"), Guest("Ben")
    match = stage("stones", [ana, ben], seats=2)
    first, second = (sit_at(visit, server, match, guest) for guest in (ana, ben))
    press(first, "Cell 1", "Cell 2")
    second.locator(".ba-reactions button").first.click()
    expect(first.locator("[data-bubble] span")).to_have_count(1)
    press(first, "Cell 3")
    expect(first.locator(PIECES)).to_have_text(["1", "2", "3"])
    expect(second.locator(PIECES)).to_have_count(0)

    press(first, "Undo", "Undo", "Undo")
    expect(first.locator(PIECES)).to_have_count(0)
    expect(button(first, "Undo")).to_have_count(0)
    assert stored(match).actions == 0
    press(first, "Cell 4", "Cell 5", "Cell 6", "Confirm")
    expect(piece(second, 0, 5)).to_be_visible()

    second.locator(ROLL).click()
    expect_table(first, after=2)
    faces = [die.get_attribute("data-face") for die in first.locator("[data-die]").all()]
    assert faces == list(map(str, stored(match).last_roll.faces))


def test_six_seats_and_three_dice_fit_a_small_phone(visit, server):
    ana = Guest("Ana")
    match = stage("stones", [ana], seats=6)
    page = sit_at(visit, server, match, ana, viewport={"width": 360, "height": 640})
    for selector in (".ba-seat", "[data-die]", ROLL):
        for box in (each.bounding_box() for each in some(page.locator(selector).all())):
            assert box["x"] + box["width"] <= 360
            assert box["y"] + box["height"] <= 640
    assert page.locator(".ba-moves").bounding_box()["width"] > 120
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
