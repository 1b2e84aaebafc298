"""Five Dice in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.fitting import SCREENS, expect_a_fit
from tests.support.playing import (
    ROLL,
    button,
    centre,
    expect_table,
    log_lines,
    piece,
    play_to_the_end,
    replayed_download,
    sit_at,
    status,
)
from tests.support.staging import Guest, stage, stored

SLUG = "five-dice"
HELD = "[data-hold][aria-pressed=true]"


def may_keep(match):
    position = match.position
    return match.actions > 20 and (position.turn, position.throws) == (0, 1) and position.is_thrown


def tray(page):
    faces = page.locator("[data-die]").evaluate_all("dice => dice.map(die => die.dataset.face)")
    return list(map(int, faces))


@pytest.mark.parametrize("seats", [1, 2])
def test_a_solo_game_is_played_to_its_end_and_its_download_passes(visit, server, seats):
    page = visit(f"{server.url}/games/{SLUG}/?players={seats}")
    expect_table(page, stage="seeding")
    headline = play_to_the_end(page)
    assert headline.startswith("The final score is ") == (seats == 1)
    expect(page.locator(".ba-piece")).to_have_count(12 * seats)
    assert "The record is consistent." in replayed_download(page)
    button(page, "Check the dice").click()
    expect(page.locator("[data-verdict]")).to_contain_text("Verified")


def test_a_room_keeps_dice_with_one_tap_and_plays_to_the_end(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage(SLUG, [ana, bo], until=may_keep)
    first = sit_at(visit, server, match, ana, reduced_motion="no-preference")
    second = sit_at(visit, server, match, bo)
    before = tray(first)
    for index in (0, 1, 3, 0):
        first.locator("[data-hold]").nth(index).click()
    expect(first.locator(HELD)).to_have_count(2)
    assert stored(match).actions == match.actions

    first.locator(ROLL).click()
    for page in (first, second):
        expect_table(page, after=match.actions + 2)
        assert tray(page) == [*sorted([before[1], before[3]]), *stored(match).last_roll.faces]
        expect(page.locator("[data-die][data-kept]")).to_have_count(2)
    # They stay kept, and with all five kept there is nothing to roll.
    for index in (2, 3, 4):
        first.locator("[data-hold]").nth(index).click()
    expect(first.locator(HELD)).to_have_count(5)
    expect(first.locator(ROLL)).to_have_count(0)

    first.emulate_media(reduced_motion="reduce")
    play_to_the_end(first, second)
    assert "every roll follows" in replayed_download(second)


def test_a_tap_on_a_box_scores_what_its_plate_showed(visit, server):
    ana = Guest()
    match = stage(SLUG, [ana], until=may_keep)
    page = sit_at(visit, server, match, ana)
    plate = page.locator(".ba-text").last
    shown = plate.text_content()
    page.mouse.click(*centre(plate))
    expect(piece(page, 0, match.position.empty[-1])).to_have_text(shown)


def test_the_keyboard_keeps_dice_and_reaches_every_box_which_then_shows_its_focus(visit, server):
    ana = Guest()
    match = stage(SLUG, [ana], seats=1, until=may_keep)
    page = sit_at(visit, server, match, ana)
    page.locator("[data-hold]").last.focus()
    for key in ("Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(log_lines(page).first).to_contain_text("which made")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".ba-move").last).to_be_focused()
    expect(page.locator(".ba-area").last).to_have_attribute("data-chosen", "")
    page.keyboard.press("Enter")
    expect(status(page)).to_have_text("Your turn. Roll the dice.")
    expect(page.locator(ROLL)).to_be_focused()


def test_a_hint_holds_the_dice_that_it_advises(visit, server):
    def best(match):
        return match.header.game.choose(match.setup, match.position, "hard")

    ana = Guest()
    match = stage(SLUG, [ana], until=lambda x: may_keep(x) and getattr(best(x), "faces", ()))
    page = sit_at(visit, server, match, ana)
    button(page, "Hint").click()
    expect(page.locator("[data-advice]")).to_contain_text("Best play from here averages")
    held = page.locator(HELD).evaluate_all("dice => dice.map(die => +die.ariaLabel)")
    assert tuple(sorted(held)) == best(match).faces


@pytest.mark.parametrize("seats", [2, 6])
def test_it_fits_every_screen_and_passes_the_audit(visit, server, audit, seats):
    ana = Guest()
    page = sit_at(visit, server, stage(SLUG, [ana], seats=seats, until=may_keep), ana)
    for size in reversed(SCREENS):
        expect_a_fit(page, *size)
    for target in (page.locator(".ba-area").first, page.locator("[data-hold]").first):
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert audit(page) == []
