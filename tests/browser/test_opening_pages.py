"""From the catalog, a game's page or the embed page to the first roll."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_fixtures import DESKTOP, PHONE
from tests.support.playing import (
    ROLL,
    button,
    expect_notice,
    expect_table,
    log_lines,
    losing_next,
    seat,
)


@pytest.mark.parametrize("path", ["games", "embed"])
def test_snakes_and_ladders_opens_ready_to_roll(visit, server, path):
    page = visit(f"{server.url}/{path}/snakes-and-ladders/")
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        expect(page.locator("[data-board]")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(ROLL)).to_be_in_viewport(ratio=0.99)
    page.locator(ROLL).click()
    expect_table(page, after=4)
    expect(log_lines(page).last).to_contain_text("You rolled")


def test_a_failed_first_tap_can_be_repeated_and_solo_snakes_leaves_no_history(visit, server):
    page = visit(f"{server.url}/games/snakes-and-ladders/")
    with expect_notice(page, "did not get through"), losing_next(page, "/first-tap/"):
        page.locator(ROLL).click()
    page.locator(ROLL).click()
    expect_table(page, after=4)

    page.goto(server.url)
    expect(page.get_by_role("article", name="Ludo")).to_be_visible()
    expect(page.locator(".ba-table-list")).to_have_count(0)


def test_choices_shape_the_game_and_are_remembered(visit, server):
    page = visit(server.url)
    card = page.get_by_role("article", name="Ludo")
    card.locator("summary").first.click()
    for label in ("2", "Blue", "Quick game"):
        card.get_by_label(label).check()
    button(card, "Play now").click()
    expect(page.locator(".ba-seat-name")).to_have_text(["Blue", "Bolt"])
    expect(seat(page, 0)).to_contain_text("0/2")
    table = page.url

    page.goto(server.url)
    expect(card.locator("summary").first).to_contain_text("2 players · Blue · Normal · Quick game")
    page.locator(".ba-table-list a").click()
    expect(page).to_have_url(table)
