from uuid import uuid4

from playwright.sync_api import expect

from tests.support.days import new_cup, start
from tests.support.playing import button
from tests.support.staging import Account


def test_a_player_enters_from_a_cached_page_and_is_shown_their_match_there(visit, server):
    cup = new_cup(3, uuid4().hex)
    url = f"{server.url}/cached/cup/?slug={cup.slug}"
    watcher, player = visit(url), visit(url, Account())
    assert len({page.locator("#stamp").text_content() for page in (watcher, player)}) == 1
    expect(watcher.get_by_role("link", name="Sign in to enter")).to_be_visible()
    button(player, "Enter the cup").click()
    expect(player.get_by_text("You are in.")).to_be_visible()

    start(cup)
    player.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.get_by_role("link", name="Go to the table")).to_be_visible()
    expect(player).to_have_url(url)
    cup.delete()
