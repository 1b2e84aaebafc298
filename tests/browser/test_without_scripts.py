"""Plain forms, with a Continue button that moves the bots."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    button,
    log_lines,
    seat,
    status,
    table_url,
)
from tests.support.staging import (
    Guest,
    awaits_choice,
    by_button,
    is_one_roll_from_winning,
    is_over,
    stage,
)


@pytest.fixture(autouse=True)
def slow_bots(times):
    """So that only Continue moves them."""
    times(BOT_DELAY=3600)


def tap(page, control):
    with page.expect_navigation():
        control.press("Enter")


def test_the_catalog_leads_to_a_first_round(visit, server):
    page = visit(server.url, java_script_enabled=False)
    tap(page, button(page.get_by_role("article", name="Snakes and Ladders"), "Play now"))
    tap(page, page.locator(ROLL))
    expect(status(page)).to_have_text("It is Axle's turn.")
    tap(page, button(page, "Continue"))
    expect(log_lines(page)).to_contain_text(
        ["Cog rolled", "Bolt rolled", "Axle rolled", "You rolled"]
    )


def test_the_last_roll_leads_to_the_result(visit, server):
    guest = Guest()
    match = stage("snakes-and-ladders", [guest], until=is_one_roll_from_winning)
    page = visit(table_url(server, match), guest, java_script_enabled=False)
    tap(page, page.locator(ROLL))
    expect(page.locator(RESULT)).to_be_visible()
    expect(status(page)).to_have_text("You win!")
    expect(button(page, "Check the dice")).to_have_count(0)


def test_a_piece_is_moved_by_its_button_and_new_game_asks_first(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=awaits_choice)
    page = visit(table_url(server, match), guest, java_script_enabled=False)
    tap(page, page.locator(MOVE).last)
    expect(log_lines(page).first).to_contain_text(f"piece {by_button(match)[-1].piece + 1}")

    tap(page, button(page, "New game"))
    button(page, "Keep playing").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, button(page, "New game"))
    tap(page, button(page, "Start new game"))
    expect(log_lines(page)).to_have_count(0)


def test_a_room_is_set_up_joined_and_started(visit, server, times):
    guest = Guest("Ana")
    match = stage("snakes-and-ladders", [guest], solo=False, start=False)
    url = table_url(server, match)
    ana, bo = (visit(url, who, java_script_enabled=False) for who in (guest, None))
    ana.get_by_role("radio", name="2").check()
    tap(ana, button(ana, "Save options"))
    tap(bo, button(bo, "Join"))
    bo.get_by_label("Your name").fill("Bo")
    tap(bo, button(bo, "Save name"))
    tap(ana, button(ana, "Start the game"))
    expect(ana.locator(".ba-seat-name")).to_have_text(["Ana", "Bo"])

    # The start waits a moment for seeds, which these pages never send.
    times(SEED_WAIT=0)
    tap(bo, button(bo, "Continue"))
    expect(seat(bo, 1)).to_contain_text("you")
    tap(ana, ana.locator(ROLL))
    expect(log_lines(ana)).to_contain_text(["Ana rolled"])
    tap(bo, button(bo, "Continue"))
    tap(bo, bo.locator(ROLL))
    expect(log_lines(bo)).to_contain_text(["Bo rolled", "Ana rolled"])


def test_a_replay_is_stepped_through(visit, server):
    match = stage("snakes-and-ladders", [Guest()], until=is_over)
    page = visit(f"{table_url(server, match)}replay/", java_script_enabled=False)
    for name in ("Next", "Next", "Previous"):
        tap(page, button(page, name))
    expect(status(page)).to_have_text(f"Step 1 of {match.actions}.")
