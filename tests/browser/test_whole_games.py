"""Every game on a phone, from the catalog to its review. Keys play the races, and taps the rest."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    RESULT,
    button,
    expect_table,
    play_to_the_end,
    shown_config,
    status,
)

pytestmark = pytest.mark.smoke

NEXT_STEP = """async () => {
    const table = document.querySelector("[data-table]");
    for (let tries = 0; tries < 6000; tries++) {
        if (table.dataset.stage === "over") return "over";
        const due = table.querySelector(".ba-move, [data-roll][aria-disabled=false]");
        if (due) return due === document.activeElement ? "press" : "focus is lost";
        await new Promise(resume => setTimeout(resume, 5));
    }
    return "stuck";
}"""


def tab_to(page, control, key="Tab"):
    for _ in range(20):
        page.keyboard.press(key)
        if control.evaluate("node => node === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {control}.")


def review_link(page):
    return page.get_by_role("link", name="Review")


def expect_a_review(page, audit, has_dice=True):
    expect(page.locator("[data-graph]")).to_be_visible()
    luck = "lucky|cancelled out" if has_dice else "no dice"
    expect(page.locator("[data-luck]")).to_contain_text(re.compile(luck))
    point = page.locator("[data-turning-point]").first
    point.click()
    step = point.get_attribute("data-step")
    expect(page.locator("[data-replay]")).to_have_attribute("data-after", step)
    assert not audit(page)


@pytest.mark.parametrize("title", ["Backgammon", "Four in a Row"])
def test_a_guest_taps_from_the_catalog_to_the_review(visit, server, audit, title):
    page = visit(server.url, has_touch=True)
    button(page.get_by_role("article", name=title), "Play now").tap()
    expect_table(page, after=0)
    assert not audit(page)
    assert re.fullmatch(r"You (win!|came 2nd\.)|It is a draw\.", play_to_the_end(page))
    assert not audit(page)
    scripts = "performance.getEntriesByType('resource').map(each => each.name).join()"
    assert "review" not in page.evaluate(scripts)
    review_link(page).tap()
    expect_a_review(page, audit, has_dice=title == "Backgammon")


@pytest.mark.parametrize("title", ["Snakes and Ladders", "Ludo", "Parchís"])
def test_a_guest_plays_from_the_catalog_to_the_review_by_keyboard(visit, server, audit, title):
    page = visit(server.url)
    card = page.get_by_role("article", name=title)
    expect(card.locator("summary").first).to_contain_text("4 players")
    card.locator("summary").first.click()
    card.get_by_label("2", exact=True).check()
    if title != "Snakes and Ladders":
        card.get_by_label("Quick game").check()

    roll, pushes = page.locator("[data-roll]"), []
    with page.expect_websocket() as socket:
        button(card, "Play now").click()
        expect_table(page, after=0)
        expect(page.locator(".ba-seat")).to_have_count(2)
        tab_to(page, roll)
        page.keyboard.press("Enter")
    socket.value.on("framereceived", lambda text: pushes.append(text))
    expect_table(page, connection="socket")
    keys = cycle(["Space", "Enter"])
    while (step := page.evaluate(NEXT_STEP)) != "over":
        assert step == "press"
        page.keyboard.press(next(keys))

    expect(page.locator(f"{RESULT} h2")).to_have_text(re.compile(r"^You (win!|came 2nd\.)$"))
    assert any('"stage":"over"' in push for push in pushes)
    expect(roll).to_have_attribute("aria-disabled", "true")
    expect(roll).to_be_focused()
    expect(page.locator("[data-announcer]")).to_contain_text(status(page).inner_text())

    button(page, "Check the dice").click()
    expect(page.locator("[data-verdict]")).to_contain_text("Verified")
    roll.focus()
    tab_to(page, button(page, "Play again"), "Shift+Tab")
    finished, review = shown_config(page)["code"], review_link(page).get_attribute("href")
    assert not audit(page)
    page.keyboard.press("Enter")
    expect_table(page, stage="playing", acting=0)
    assert shown_config(page)["code"] != finished
    expect(roll).to_be_focused()

    page.goto(server.url + review)
    expect_a_review(page, audit)
