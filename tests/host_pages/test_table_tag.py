from playwright.sync_api import expect

from board_arcade.hosting import open_table
from tests.support.events import heard, listen, story
from tests.support.hosting import each_acts, match_of
from tests.support.playing import expect_table, hold_first, resign, seat, settle, shown_config
from tests.support.scrolling import expect_board_in_view, note_scrolls, scroll_down
from tests.support.staging import Account


def test_two_players_and_a_watcher_share_one_rendering_of_a_table(visit, server):
    accounts = [Account(), Account()]
    table = open_table("ludo", [each.user for each in accounts], rated=True)
    pages = [listen(visit("about:blank", each)) for each in (None, *accounts)]
    watcher, winner, loser = pages
    for page in pages:
        page.goto(f"{server.url}/cached/table/?id={table.id}")
        expect_table(page, connection="socket")
    assert len({page.locator("#stamp").text_content() for page in pages}) == 1
    assert [shown_config(page)["seats"] for page in pages] == [[], [0], [1]]
    expect_table(winner, stage="playing")
    expect(watcher.get_by_role("link", name="Sign in")).to_be_visible()

    settle(loser, match_of(each_acts(table)))
    resign(loser)
    for number, page in enumerate((winner, loser)):
        [event] = heard(page, "finished")
        assert (event["seats"], event["result"]["rated"]) == ([number], True)
        outcomes = [(each["place"], each["quit"]) for each in event["result"]["seats"]]
        assert outcomes == [(1, False), (2, True)]
    expect(winner.locator("[data-rating]")).to_contain_text("(+")
    expect(loser.locator("[data-rating]")).to_contain_text("(-")
    expect(seat(watcher, 1)).to_contain_text("gone")
    expect(watcher.locator("[data-rating]")).to_have_count(0)
    assert story(watcher, "ludo") == ["ready"]


def test_the_start_scrolls_the_hosts_page_for_a_player_but_loading_it_does_not(visit, server):
    ana, bo = Account(), Account()
    table = open_table("ludo", [ana.user, bo.user])
    url = f"{server.url}/cached/table/?id={table.id}"
    player, spectator = visit(url, ana), visit(url)
    for page in (player, spectator):
        expect_table(page, stage="lobby", connection="socket")
        scroll_down(page)
    scrolls = note_scrolls(spectator)
    visit(url, bo)
    expect_board_in_view(player)
    expect(spectator.locator("[data-roll]")).to_be_attached()
    assert scrolls() == []

    later = visit("about:blank", ana)
    held = hold_first(later, "**/part/?*")
    later.goto(url)
    scrolls = note_scrolls(scroll_down(later))
    held().continue_()
    expect_table(later, stage="playing", connection="socket")
    assert scrolls() == []
