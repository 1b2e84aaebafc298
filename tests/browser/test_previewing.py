"""The switch that makes a move take two taps."""

from playwright.sync_api import expect

from tests.support.playing import MOVE, button, centre, expect_table, open_settings, piece, sit_at
from tests.support.staging import Guest, awaits_choice, by_button, stage, stored

SWITCH = "Tap twice to move"
FILL = "node => getComputedStyle(node).fill"


def test_the_first_tap_shows_a_move_and_the_second_plays_it(visit, server):
    guest = Guest()
    match = stage("ludo", [guest, Guest()], seats=2, until=awaits_choice)
    page = sit_at(visit, server, match, guest, has_touch=True)
    open_settings(page).get_by_label(SWITCH).check()
    page.keyboard.press("Escape")
    page.reload()
    expect_table(page, connection="socket")
    expect(page.get_by_label(SWITCH)).to_be_checked()

    first, second = by_button(match)[:2]
    page.locator(MOVE).first.tap()
    expect(page.locator("[data-previewed]")).to_have_attribute("value", f"move {first.origin}")
    expect(page.locator("[data-advice]")).to_contain_text("Tap again to play it.")
    piece(page, 0, second.piece).scroll_into_view_if_needed()
    page.touchscreen.tap(*centre(piece(page, 0, second.piece)))
    chosen = page.locator(".ba-target[data-chosen]")
    expect(chosen).to_have_attribute("data-action", f"move {second.origin}")
    red = piece(page, 0, second.piece).locator(".ba-token > :first-child")
    own_colour = red.evaluate(FILL)
    expect(chosen.locator("circle")).to_have_css("stroke", own_colour)
    assert chosen.locator("circle").evaluate(FILL) in ("rgb(255, 255, 255)", "none")
    framed = {each.get_attribute("transform") for each in page.locator(".ba-sights").all()}
    marked = (chosen, piece(page, 0, second.piece))
    assert framed >= {each.get_attribute("transform") for each in marked}
    assert stored(match).actions == match.actions

    page.touchscreen.tap(*centre(piece(page, 0, second.piece)))
    expect_table(page, after=match.actions + 1)
    assert stored(match).last_play.action == second
    expect(page.locator("[data-advice]")).to_be_hidden()


def test_a_first_tap_on_an_opening_board_opens_no_match(visit, server):
    page = visit(f"{server.url}/games/four-in-a-row/")
    expect_table(page, after=0)
    open_settings(page).get_by_label(SWITCH).check()
    page.keyboard.press("Escape")
    page.locator(MOVE).nth(2).click()
    expect(page.locator(".ba-target[data-chosen]")).to_have_attribute("data-action", "drop 3")
    expect(page.locator(".ba-sights")).to_have_count(1)
    assert page.locator("[data-table]").get_attribute("data-connection") is None
    page.locator(MOVE).nth(2).click()
    expect_table(page, after=2)
    expect(page.locator("[data-previewed]")).to_have_count(0)


def test_in_a_turn_of_steps_confirming_takes_one_tap(visit, server):
    guest = Guest()
    match = stage(
        "backgammon",
        [guest, Guest()],
        until=lambda match: awaits_choice(match) and len({*match.last_roll.faces}) == 2,
    )
    page = sit_at(visit, server, match, guest)
    open_settings(page).get_by_label(SWITCH).check()
    page.keyboard.press("Escape")
    for _ in range(2):
        page.locator(MOVE).first.click()
        page.locator("[data-previewed]").click()
        expect(page.locator("[data-previewed]")).to_have_count(0)
    button(page, "Confirm").click()
    expect_table(page, after=match.actions + 1)
