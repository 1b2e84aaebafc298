"""Six at one board, and a Backgammon match with the cube."""

import pytest
from playwright.sync_api import expect

from board_arcade.storage import reading
from tests.support import gnubg_program
from tests.support.fitting import SCREENS, expect_a_fit
from tests.support.playing import (
    MOVE,
    ROLL,
    button,
    centre,
    expect_table,
    log_lines,
    piece,
    play_to_the_end,
    replayed_download,
    roll_once,
    shown_config,
    sit_at,
    status,
)
from tests.support.staging import Guest, awaits_choice, stage, stored

SMALL_PHONE = {"width": 360, "height": 640}


def test_six_seat_parchis_in_three_teams(visit, server):
    page = visit(f"{server.url}/games/parchis/", viewport=SMALL_PHONE)
    options = page.locator("[data-board-options]")
    options.locator("summary").first.click()
    options.get_by_role("radio", name="6").check()
    expect(options.locator(".ba-length-note:visible")).to_contain_text("A game for 6 takes about")
    options.get_by_role("checkbox", name="Teams").check()
    expect(page.locator(".ba-seat-team")).to_have_text([f"Team {n}" for n in (1, 2, 3) * 2])
    roll_once(page)
    play_to_the_end(page)
    first, second = reading.load(shown_config(page)["code"]).result.winners
    assert second == first + 3
    assert "won" in replayed_download(page)


@pytest.mark.parametrize("slug", ["ludo", "parchis"])
def test_six_seats_fit_and_a_small_phone_can_read_and_tap_the_pieces(visit, server, slug):
    guest = Guest()
    match = stage(slug, [guest], seats=6, until=lambda m: m.actions > 600 and awaits_choice(m))
    page = sit_at(visit, server, match, guest, has_touch=True)
    for size in reversed(SCREENS):
        expect_a_fit(page, *size)
    assert page.locator("[data-board]").bounding_box()["width"] >= 320
    labels = "nodes => nodes.map(node => node.getBoundingClientRect().height)"
    assert min(page.locator(".ba-piece text").evaluate_all(labels)) >= 7
    move = match.offered[-1]
    page.touchscreen.tap(*centre(piece(page, 0, move.piece)))
    expect(page.locator("[data-table]")).not_to_have_attribute("data-after", str(match.actions))
    played = [each.played for each in stored(match).recent if each.played.before == match.position]
    assert [each.action for each in played] == [move]


def play_a_turn(page):
    """Makes the steps of a turn whose dice are thrown, by the first button each time."""
    while (step := page.locator(MOVE).first).inner_text() != "Confirm":
        step.click()
    step.click()


def signs(page):
    return page.locator(".ba-text")


def test_a_match_to_three_with_a_take_a_pass_and_a_crawford_game(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage(
        "backgammon", guests, points="3", until=lambda m: m.actions == 1 and awaits_choice(m)
    )
    ana, bo = (sit_at(visit, server, match, each, viewport=SMALL_PHONE) for each in guests)
    play_a_turn(ana)
    button(bo, "Double to 2").click()
    expect(status(ana)).to_have_text("You are doubled. Take or pass?")
    button(ana, "Take, and play for 2").click()
    expect(signs(bo)).to_have_text(["0 of 3", "0 of 3", "2"])
    expect(bo.locator(ROLL)).to_be_visible()
    expect(bo.locator(MOVE)).to_have_count(0)
    bo.locator(ROLL).click()
    play_a_turn(bo)
    button(ana, "Double to 4").click()
    button(bo, "Pass, and lose 2 points").click()
    for page in (ana, bo):
        expect(signs(page)).to_have_text(["2 of 3", "0 of 3", "Crawford"])
        expect(log_lines(page).first).to_contain_text(
            "Ana won 2 points. The next game is the Crawford"
        )
    bo.reload()
    expect_table(bo, stage="playing")
    expect(signs(bo)).to_have_text(["2 of 3", "0 of 3", "Crawford"])

    play_to_the_end(ana, bo)
    assert "won" in replayed_download(ana)
    with ana.expect_download() as download:
        ana.get_by_role("link", name="Download .mat").click()
    assert download.value.suggested_filename.endswith(".mat")
    if not gnubg_program.PROGRAM:
        pytest.skip("Reading the .mat file needs gnubg.")
    assert gnubg_program.imported(download.value.path())[0] == stored(match).result.scores
