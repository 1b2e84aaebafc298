"""The second tap of a double tap presses nothing that the first brought up."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import MOVE, ROLL, button, centre, expect_table, sit_at
from tests.support.staging import Guest, after_next_roll, awaits_roll, stage

NOTE_SUBMITS = """() => {
    window.submits = 0;
    addEventListener("submit", () => submits++, true);
}"""


def space_taps(page, milliseconds):
    page.evaluate("gap => { tapGap = gap }", milliseconds)


def leads_to_a_choice(match):
    return awaits_roll(match) and len(after_next_roll(match).moves) > 1


@pytest.mark.parametrize("means", ["finger", "Enter", "Space"])
def test_a_double_tap_on_roll_gives_one_roll_and_then_the_choice(visit, server, means):
    guest = Guest()
    match = stage("ludo", [guest], until=leads_to_a_choice)
    page = sit_at(visit, server, match, guest)
    x, y = centre(page.locator(ROLL))
    page.locator(ROLL).focus()
    page.evaluate(NOTE_SUBMITS)
    space_taps(page, 400)

    def tap():
        page.mouse.click(x, y - 10) if means == "finger" else page.keyboard.press(means)

    tap()
    expect(page.locator(MOVE).first).to_be_visible()
    tap()
    tap()
    assert page.evaluate("submits") == 1
    expect_table(page, after=match.actions + 1)
    space_taps(page, 500)
    tap()
    assert page.evaluate("submits") == 2


def test_a_double_tap_does_not_answer_the_question_that_it_brings_up(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=leads_to_a_choice)
    page = sit_at(visit, server, match, guest)
    space_taps(page, 300)
    button(page, "New game").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
