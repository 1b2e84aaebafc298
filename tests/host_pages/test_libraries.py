"""Libraries that take over a page's links and forms, and keep snapshots for the Back button."""

import re

import pytest
from playwright.sync_api import expect

from board_arcade.storage import reading
from tests.support.events import heard, listen
from tests.support.playing import (
    button,
    expect_table,
    hold_first,
    play_a_round,
    roll_once,
    settle,
    shown_config,
)
from tests.support.servers import ROOT

pytestmark = pytest.mark.skipif(
    not (ROOT / "node_modules/htmx2").exists(), reason="These need `npm install`."
)

each_library = pytest.mark.parametrize("library", ["htmx2", "htmx4", "turbo"])


@pytest.fixture
def page(visit, server, library):
    """It starts on a page that has no game, and has never loaded our script."""
    page = listen(visit("about:blank"))
    page.goto(f"{server.url}/with/{library}/about/")
    page.evaluate("window.isSameDocument = true")
    return page


def follow(page, link):
    page.locator("body > header").get_by_role("link", name=link).click()


@each_library
def test_one_tap_is_one_roll_in_place(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    follow(page, "Snakes")
    expect_table(page, stage="seeding")
    play_a_round(page)
    play_a_round(page)
    # The first roll does not wait for the socket, and the second goes by it.
    assert [url.split("/")[-2] for url in posts] == ["first-tap", "act"]
    assert page.url.endswith("/snakes-and-ladders/")
    assert page.evaluate("window.isSameDocument")


@each_library
def test_a_round_is_there_after_back_and_after_a_link(page):
    follow(page, "Snakes")
    expect_table(page, stage="seeding")
    play_a_round(page)
    for come_back in (page.go_back, lambda: follow(page, "Snakes")):
        after = int(page.locator("[data-table]").get_attribute("data-after"))
        follow(page, "About")
        expect(page.get_by_text("About us")).to_be_visible()
        page.evaluate("heard.length = 0")
        come_back()
        # Turbo shows its snapshot while it fetches the page.
        page.wait_for_function("heard.length && !document.querySelector('html[aria-busy]')")
        expect_table(page, after=after, connection="socket")
        play_a_round(page)
    assert page.evaluate("window.isSameDocument")


@each_library
@pytest.mark.parametrize(("link", "stays"), [("Ludo", True), ("Catalog", False)])
def test_a_game_opens_its_room_in_place_and_a_card_loads_our_page_whole(page, link, stays):
    follow(page, link)
    expect(page.locator("form[method=post][action$='/play/']").first).to_be_attached()
    button(page, "Play with friends").first.click()
    expect(page.get_by_label("Invite link")).to_have_value(re.compile("/tables/"))
    expect_table(page, connection="socket")
    assert bool(page.evaluate("window.isSameDocument")) is stays


@each_library
def test_the_hosts_link_to_our_page_gives_a_working_board(page):
    follow(page, "Parchís")
    roll_once(page)
    expect(page.locator(".ba-play")).to_have_css("display", "grid")


@pytest.mark.parametrize("library", ["turbo"])
def test_a_game_goes_on_after_its_page_is_morphed(page):
    follow(page, "Snakes")
    expect_table(page, stage="seeding")
    play_a_round(page)
    match = shown_config(page)["match"]
    page.evaluate("""() => {
        window.kept = document.querySelector("[data-table]");
        heard.length = 0;
        Turbo.visit(location.href, { action: "replace" });
    }""")
    assert heard(page, "ready")[0]["match"] == match
    assert page.evaluate("kept.isConnected")
    expect(page.locator("board-arcade-holder")).to_have_attribute("style", re.compile("reserved"))
    play_a_round(page)


@pytest.mark.parametrize("library", ["htmx2"])
def test_nothing_personal_is_left_in_the_tabs_storage(page):
    follow(page, "Ludo")
    roll_once(page)
    config = shown_config(page)
    follow(page, "Mine")
    expect(page.locator("[data-code]")).to_be_visible()
    follow(page, "About")
    expect(page.get_by_text("About us")).to_be_visible()
    stored = page.evaluate("JSON.stringify(sessionStorage)")
    assert "About us" in stored
    assert [each for each in (config["pass"], config["code"], "csrf") if each in stored] == []
    page.go_back()
    expect(page.locator("[data-code]")).to_be_visible()


@pytest.mark.parametrize("library", ["turbo"])
def test_a_link_does_not_bring_back_the_finished_table_of_a_snapshot(page):
    follow(page, "Ludo")
    expect_table(page, stage="seeding")
    button(page, "Play with friends").click()
    expect_table(page, stage="lobby", connection="socket")
    button(page, "Start the game").click()
    expect_table(page, stage="playing")
    settle(page, reading.load(shown_config(page)["code"]))
    button(page, "Leave").click()
    button(page, "Leave for good").click()
    expect_table(page, stage="over")
    # A table whose end has not been told yet does come back, to tell it.
    heard(page, "finished")
    follow(page, "About")
    expect(page.get_by_text("About us")).to_be_visible()

    held = hold_first(page, "**/turbo/ludo/")
    follow(page, "Ludo")
    expect(page.locator("html[data-turbo-preview] [data-table]")).to_be_visible()
    held().continue_()
    expect_table(page, stage="seeding")
    assert page.url.endswith("/ludo/")
