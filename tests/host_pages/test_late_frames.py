"""Frames whose page, address or listing does not stay as it was."""

import re

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing, Table
from tests.support.events import heard, listen
from tests.support.framed_pages import game_in
from tests.support.playing import button, expect_table, hold_first, roll_once, shown_config

SCREEN = re.compile("--ba-screen")
NEW_FRAME = """const frame = Object.assign(document.createElement("iframe"), { width: "100%" });
    frame.dataset.boardArcade = "";"""
CHANGES = {
    "given a src": "old.src = src",
    "added": f"{NEW_FRAME} frame.src = src; old.remove(); document.body.prepend(frame)",
    "replaced": f"{NEW_FRAME} old.replaceWith(frame); frame.src = src",
    "marked": """delete old.dataset.boardArcade; old.src = src;
        old.onload = () => (old.dataset.boardArcade = "")""",
}


@pytest.fixture
def listing():
    listing = Listing.objects.create(title="Brief", slug="brief", game="ludo", status="published")
    yield listing
    Listing.objects.filter(key=listing.key).delete()


def opened(visit, url):
    page = listen(visit("about:blank"))
    page.goto(url)
    return page


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("first", ["about:blank", "ludo"])
def test_a_frame_that_comes_later_is_sized_and_heard(visit, server, site, publish, change, first):
    page = opened(visit, publish("ludo"))
    heard(page, "ready")
    if first == "about:blank":
        page.locator("iframe").evaluate("frame => frame.src = 'about:blank'")
        page.set_viewport_size({"width": 400, "height": 800})
    page.locator("iframe").evaluate(
        f"(old, src) => {{ old.removeAttribute('style'); {CHANGES[change]} }}",
        f"{server.url}/embed/parchis/?host={site.key}",
    )
    heard(page, "ready", "parchis")
    roll_once(game_in(page))
    heard(page, "started", "parchis")


@pytest.mark.parametrize("fate", ["abort", "continue_"])
def test_a_late_script_still_gives_the_players_own_match(visit, publish, times, fate):
    page = opened(visit, url := publish("ludo"))
    roll_once(game_in(page))
    match = shown_config(game_in(page))["match"]

    times(PARENT_WAIT=0)
    page = listen(page.context.new_page())
    script, entry = hold_first(page, "**/embed.js"), hold_first(page, "**/enter/")
    page.goto(url, wait_until="commit")
    as_a_stranger = entry()
    script().continue_()
    expect(page.frame_locator("iframe").locator("body")).to_have_attribute("style", SCREEN)
    getattr(as_a_stranger, fate)()
    assert [each["match"] for each in heard(page, "ready")] == [match]
    expect_table(game_in(page), connection="socket")


def test_a_frame_plays_through_a_rename_and_then_a_deletion(visit, publish, listing):
    page = visit(publish("brief"))
    frame = game_in(page)
    listing.slug = "briefer"
    listing.save()
    roll_once(frame)
    (table,) = Table.objects.filter(listing=listing.key)

    listing.delete()
    page.reload()
    expect_table(game_in(page), connection="socket")
    assert shown_config(frame)["code"] == table.code


def test_a_frames_own_sentences_follow_its_language(visit, publish):
    page = visit(publish("ludo", language="es") + "#arcade=ludo:2222222222")
    frame = game_in(page)
    expect(frame.get_by_text("Ninguna mesa tiene ese código")).to_be_visible()
    expect(frame.locator("html")).to_have_attribute("lang", "es")
    page.locator("iframe").evaluate("frame => delete frame.dataset.language")
    expect(frame.get_by_text("No table has that code")).to_be_visible()
    expect(button(frame, "New game")).to_be_visible()

    frame = visit(publish("unknown", language="es")).frame_locator("iframe")
    expect(frame.get_by_role("heading")).to_contain_text("no está disponible")
