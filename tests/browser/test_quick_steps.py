"""Steps of Backgammon that are tapped faster than the line brings the ones that follow."""

import pytest
from playwright.sync_api import expect

from board_arcade.backgammon.state import BAR
from tests.browser.test_backgammon import stage_opening, tap, touch_table
from tests.support.playing import button, centre, expect_table, log_lines, piece, status, table_url
from tests.support.servers import wait_until
from tests.support.staging import Guest, awaits_choice, stage, stored

COMPLETE = "Confirm your turn, or undo."

_HOLD_STEPS = """{
    const realFetch = fetch;
    const opened = new Promise(open => { window.openLine = open; });
    window.fetch = (url, options) =>
        (String(url).includes("/steps/") ? opened : Promise.resolve())
            .then(() => realFetch(url, options));
}"""


def stage_double_two(guest):
    """Four checkers can go from 13 to 11, or two of them on to 9."""

    def until(match):
        white, red = match.position.counts
        is_open = white[13] > 3 and not (white[BAR] or red[BAR - 11] or red[BAR - 9])
        return is_open and awaits_choice(match) and match.position.dice == (2, 2, 2, 2)

    return stage("backgammon", [guest, Guest("Bo")], until=until)


def slow_table(visit, server, match, guest):
    """Its taps are 200 ms apart, and no later steps arrive until `open_line`."""
    page = visit("about:blank", guest, viewport={"width": 360, "height": 640}, has_touch=True)
    page.add_init_script(_HOLD_STEPS)
    page.goto(table_url(server, match))
    expect_table(page, connection="socket")
    page.evaluate("tapGap = 200")
    return page


def open_line(page):
    page.evaluate("openLine()")


def place_of(page, label):
    button(page, label).scroll_into_view_if_needed()
    return centre(button(page, label))


def confirm(page):
    page.evaluate("tapGap = 500")
    button(page, "Confirm").tap()


def test_taps_on_the_board_wait_for_their_steps(visit, server):
    guest = Guest("Ana")
    page = slow_table(visit, server, stage_double_two(guest), guest)
    tap(page, 0, 13, 11, 13, 11, 11, 9, 11, 9)
    expect(status(page)).to_have_text("Left to play: 2, 2, 2.")
    # A tap means the point that was under it at the time.
    page.evaluate("document.body.style.height = '400vh', scrollTo(0, innerHeight * 2)")
    open_line(page)
    expect(status(page)).to_have_text(COMPLETE)
    confirm(page)
    expect(log_lines(page).first).to_contain_text("double 2: 13 to 11 twice, 11 to 9 twice.")


def test_a_landing_two_dice_away_waits_too(visit, server):
    guest = Guest("Ana")
    page = slow_table(visit, server, stage_opening([guest, Guest()], 6, 3), guest)
    tap(page, 0, 13, 4)
    open_line(page)
    expect(status(page)).to_have_text(COMPLETE)
    expect(piece(page, 0, "4.1")).to_be_visible()


@pytest.mark.parametrize("means", ["finger", "Enter"])
def test_taps_on_a_button_wait_for_their_steps_and_never_confirm(visit, server, means):
    guest = Guest("Ana")
    match = stage_double_two(guest)
    page = slow_table(visit, server, match, guest)
    button(page, "13 to 11").focus()

    def press(at):
        page.touchscreen.tap(*at) if means == "finger" else page.keyboard.press(means)

    at = place_of(page, "13 to 11")
    for _ in range(6):
        press(at)
    open_line(page)
    expect(status(page)).to_have_text(COMPLETE)
    press(at)
    expect(button(page, "Confirm")).to_be_visible()
    assert stored(match).actions == match.actions
    confirm(page)
    wait_until(lambda: stored(match).actions > match.actions)
    assert stored(match).position.counts[0][11] == match.position.counts[0][11] + 4


def test_a_second_tap_on_a_step_counts_and_one_on_confirm_does_not(visit, server):
    guest = Guest("Ana")
    match = stage_opening([guest, Guest()], 6, 3)
    page = touch_table(visit, server, match, guest)
    page.evaluate("tapGap = 200")
    button(page, "24 to 18").press("Enter")
    expect(button(page, "18 to 15")).to_be_visible()
    page.keyboard.press("Enter")
    expect(button(page, "Confirm")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Confirm")).to_be_visible()
    assert stored(match).actions == match.actions


def test_undo_drops_the_taps_that_wait(visit, server):
    guest = Guest("Ana")
    page = slow_table(visit, server, stage_double_two(guest), guest)
    tap(page, 0, 13, 11, 13, 11)
    button(page, "Undo").tap()
    tap(page, 0, 13, 9)
    open_line(page)
    expect(status(page)).to_have_text("Left to play: 2, 2.")
