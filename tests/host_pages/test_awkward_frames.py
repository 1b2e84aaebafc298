"""Frames that a page loads by script, sandboxes, or leaves without embed.js."""

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.events import heard, listen
from tests.support.framed_pages import game_in
from tests.support.manual import manual
from tests.support.playing import button, expect_table, notice, roll_once, shown_config

KNOCK = """
    addEventListener("message", ({ data }) => (window.told ??= []).push(data.type ?? data));
    for (const type of ["knock", "height"])
        parent.postMessage({ protocol: "board-arcade/1", type, height: 7 }, "*");
    parent.postMessage("done", "*");
"""
# Messages keep their order, so any answer of embed.js comes before this one.
ECHO = 'onmessage = ({ data, source }) => data === "done" && source.postMessage(data, "*")'


@pytest.fixture
def show(visit, site, tmp_path):
    def show(html, path="/"):
        (tmp_path / "index.html").write_text(f"<!doctype html>{html}")
        page = listen(visit("about:blank"))
        page.goto(site.origins + path)
        return page

    return show


def load_by_script(page, url):
    page.locator("iframe").evaluate(
        "(frame, url) => frame.contentWindow.location.replace(url)", url
    )


@pytest.mark.parametrize("known_by", ["data-src", "its script"])
def test_a_frame_that_never_gets_a_src_is_sized_and_heard(show, server, site, tmp_path, known_by):
    url = f"{server.url}/embed/ludo/?host={site.key}"
    if known_by == "data-src":
        # As a plug-in does that serves every script of a page from the page's own site.
        copy = show("").request.get(f"{server.url}/embed.js").text()
        (tmp_path / "all.js").write_text(copy)
        page = show(
            f'<iframe data-board-arcade data-src="{url}"></iframe><script src="all.js"></script>'
        )
    else:
        page = show(
            f'<iframe data-board-arcade></iframe><script src="{server.url}/embed.js"></script>'
        )
    load_by_script(page, url)
    roll_once(game_in(page))
    match = heard(page, "started")[0]["match"]
    page.reload()
    load_by_script(page, url)
    assert heard(page, "ready")[0]["match"] == match


def test_a_frame_that_shows_another_origin_is_neither_told_nor_heeded(show, server, site, tmp_path):
    (tmp_path / "other.html").write_text(f"<!doctype html><script>{KNOCK}</script>")
    page = show(
        f'<iframe data-board-arcade data-token="secret" data-src="{server.url}/"></iframe>'
        f'<script src="{server.url}/embed.js"></script>'
        f"<script>{ECHO}</script>"
    )
    load_by_script(page, site.origins.replace("localhost", "127.0.0.1") + "/other.html")
    other = page.frames[1]
    other.wait_for_function("window.told?.includes('done')")
    assert other.evaluate("told") == ["done"]
    assert page.locator("iframe").get_attribute("style") is None


def sandboxed(server, site, flags):
    return (
        f'<iframe data-board-arcade sandbox="{flags}" width="100%"'
        f' src="{server.url}/embed/ludo/?host={site.key}"></iframe>'
        f'<script src="{server.url}/embed.js"></script>'
    )


def test_a_frame_plays_in_a_sandbox_without_forms_or_popups(show, server, site):
    game = game_in(show(sandboxed(server, site, "allow-scripts allow-same-origin")))
    roll_once(game)
    button(game, "New game").click()
    button(game, "Keep playing").click()
    expect(game.get_by_role("dialog")).to_have_count(0)
    game.get_by_role("link", name="Guidebook").click()
    expect(notice(game)).to_have_text("This page does not let the game open a new tab.")
    game.get_by_text("Got a code?").click()
    game.get_by_label("The code of a room or a seat").fill("2222222222")
    game.get_by_label("The code of a room or a seat").press("Enter")
    expect(game.get_by_text("No table has that code")).to_be_visible()


@pytest.mark.parametrize(
    ("flags", "words"), [("allow-scripts", "allow-same-origin"), ("", "Without scripts")]
)
def test_a_frame_that_cannot_play_in_its_sandbox_says_why(show, server, site, flags, words):
    game = show(sandboxed(server, site, flags)).frame_locator("iframe")
    expect(game.locator("main")).to_contain_text(words, use_inner_text=True)


def test_invites_lead_home_and_work_there_with_or_without_the_script(
    show, visit, server, site, times
):
    times(PARENT_WAIT=0)
    home = f"{site.origins}/?página=7"
    listing = Listing.objects.create(
        title="At home", slug="homely", game="four", status="published", home=home
    )
    snippet = manual("site-owners/embedding.md").split("```html")[1].split("```")[0]
    snippet = snippet.replace("https://games.example.com", server.url)
    snippet = snippet.replace("ludo/?host=blog", f"homely/?host={site.key}")
    try:
        game = show(snippet.split("<script")[0], "/?elsewhere").frame_locator("iframe")
        expect_table(game, stage="seeding")
        button(game, "Play with friends").click()
        invite = game.get_by_label("Invite link").input_value()
        code, start = shown_config(game)["code"], f"{site.origins}/?p%C3%A1gina=7"
        assert invite == f"{start}&arcade=homely:{code}"
        expect(button(visit(invite).frame_locator("iframe"), "Join")).to_be_visible()

        times(PARENT_WAIT=60)
        page = show(snippet, f"/?arcade=homely:{code}")
        button(game_in(page), "Join").click()
        expect(page).to_have_url(f"{site.origins}/")
        link = game_in(page).get_by_label("Invite link")
        expect(link).to_have_value(f"{start}#arcade=homely:{code}")
        page.locator("iframe").evaluate("frame => frame.dataset.inviteUrl = '/chosen'")
        expect(link).to_have_value(f"{site.origins}/chosen#arcade=homely:{code}")
    finally:
        listing.delete()
