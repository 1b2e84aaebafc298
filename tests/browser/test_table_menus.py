"""The bar above the seats, the whole log, and sharing a result."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    button,
    expect_table,
    log_lines,
    open_settings,
    play_a_round,
    seat,
    sit_at,
    table_url,
)
from tests.support.staging import Guest, awaits_roll, is_over, stage, stored


@pytest.mark.parametrize(
    ("name", "heading"), [("friends", "A room for"), ("anyone", "Looking for")]
)
def test_friends_and_strangers_are_one_tap_from_the_board(visit, server, name, heading):
    page = visit(f"{server.url}/games/parchis/", viewport={"width": 360, "height": 640})
    expect_table(page, after=0)
    expect(button(page, f"Play with {name}")).to_be_in_viewport(ratio=1)
    button(page, f"Play with {name}").click()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    button(page, "Leave").click()


def test_the_switches_are_behind_one_button_and_a_tap_that_closes_it_plays_nothing(
    visit, server, audit
):
    guest = Guest()
    match = stage("four-in-a-row", [guest])
    page = sit_at(visit, server, match, guest, has_touch=True)
    sound = page.get_by_label("Sound")
    expect(sound).to_be_hidden()
    open_settings(page)
    expect(sound).to_be_visible()
    assert not audit(page)
    page.keyboard.press("Escape")
    expect(sound).to_be_hidden()
    expect(page.locator("[data-settings] > summary")).to_be_focused()

    open_settings(page)
    board = page.locator("[data-board]")
    board.tap(position={"x": 20, "y": board.bounding_box()["height"] - 50})
    expect(sound).to_be_hidden()
    page.locator(".ba-move[value='drop 7']").press("Enter")
    expect_table(page, after=2)
    assert match.setup.turns.write(stored(match).recent[0].played.action) == "drop 7"


def test_others_reactions_can_be_muted_for_good(visit, server):
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage("ludo", [ana, bo], seats=2)
    muted, other = sit_at(visit, server, match, ana), sit_at(visit, server, match, bo)
    open_settings(muted).get_by_label("Mute others' reactions").check()
    muted.reload()
    expect_table(muted, connection="socket")
    button(other, "Well played!").click()
    expect(other.locator("[data-announcer]")).to_contain_text("Bo: Well played!")
    button(muted, "Well played!").click()
    expect(muted.locator("[data-announcer]")).to_contain_text("Ana: Well played!")
    expect(muted.locator("[data-announcer]")).not_to_contain_text("Bo: Well played!")
    assert seat(muted, 1).locator("[data-bubble]").text_content() == ""


@pytest.mark.parametrize("form", ["games", "standalone"])
def test_the_whole_log_opens_over_the_round(visit, server, audit, form):
    page = visit(f"{server.url}/{form}/snakes-and-ladders/", service_workers="block")
    expect_table(page, after=0)
    dialog = page.get_by_role("dialog", name="Whole log")
    button(page, "Whole log").click()
    expect(dialog.get_by_text("Nothing has been played yet.")).to_be_visible()
    page.keyboard.press("Escape")
    for _ in range(2):
        page.locator("[data-roll]").press("Tab")
        play_a_round(page)
    button(page, "Whole log").click()
    expect(dialog.get_by_role("listitem")).to_have_count(8)
    assert dialog.locator("li").all_inner_texts()[:4] == log_lines(page).all_inner_texts()
    assert not audit(page)
    button(dialog, "Close").click()
    expect_table(page, after=8)


def test_the_whole_log_is_a_page_without_scripts(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=lambda match: match.actions > 30 and awaits_roll(match))
    page = visit(table_url(server, match), guest, java_script_enabled=False)
    button(page, "Whole log").click()
    expect(page.get_by_role("list", name="Whole log").locator("li").nth(10)).to_be_attached()


def test_a_result_goes_to_the_devices_share_sheet_without_its_code(visit, server):
    guest = Guest()
    match = stage("four-in-a-row", [guest], until=is_over)
    page = visit(table_url(server, match), guest)
    expect_table(page, stage="over")
    page.evaluate("() => { navigator.share = async (shared) => void (window.shared = shared); }")
    page.get_by_role("link", name="Share").click()
    shared = page.wait_for_function("window.shared").json_value()
    assert "Four in a Row" in shared["text"]
    assert match.header.code not in shared["url"]
    assert page.request.get(shared["url"]).ok


@pytest.mark.parametrize("slug", ["snakes-and-ladders", "parchis", "four-in-a-row", "backgammon"])
def test_review_and_share_fit_a_small_phone_in_spanish(visit, server, slug):
    guest = Guest()
    url = table_url(server, stage(slug, [guest], until=is_over))
    page = visit(url, guest, viewport={"width": 360, "height": 640}, locale="es")
    for name in ("Análisis", "Compartir"):
        link = page.get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        assert link.evaluate(
            "a => a.scrollWidth <= a.clientWidth && a.scrollHeight <= a.clientHeight"
        )
