"""Players who do nothing, or who have gone."""

import re

import pytest
from playwright.sync_api import expect

from board_arcade.matches.state import TableSettings
from board_arcade.storage import log
from tests.support.playing import RESULT, ROLL, button, expect_table, settle, sit_at
from tests.support.servers import wait_until
from tests.support.staging import Guest, stage, stored

SNAKES = "snakes-and-ladders"


def test_a_clock_shows_while_others_wait_for_your_roll(visit, server):
    ana = Guest("Ana")
    match = stage(SNAKES, [ana, Guest("Bo")], table_settings=TableSettings(clock=300))
    page = sit_at(visit, server, match, ana)
    expect(page.locator(ROLL)).to_be_visible()
    words = re.compile(r"^[45]:\d\d left for Ana\. Then a bot plays this turn\.$")
    expect(page.get_by_role("timer")).to_have_text(words)


def test_after_doing_nothing_twice_a_player_can_take_the_seat_back_from_a_bot(visit, server, times):
    # The clock runs out at once, and the bot that then holds the seat is in no hurry.
    times(BOT_DELAY=3600)
    ana = Guest("Ana")
    match = stage(SNAKES, [ana, Guest("Bo")], seats=2, table_settings=TableSettings(clock=0.01))
    page = sit_at(visit, server, match, ana)
    expect_table(page, after=4)
    assert stored(match).tallies[0].dice == 2
    settle(page, match)
    button(page, "Take my seat back").click()

    def returns():
        entries = log.entries_after(match.header.id, 0)
        return [entry.data["person"] for entry in entries if entry.kind == "back"]

    assert wait_until(returns) == [match.seats[0]]


@pytest.mark.parametrize("how", ["for good", "by closing the page"])
def test_a_watcher_is_told_when_everyone_has_left_and_shown_the_way_out(visit, server, times, how):
    guest = Guest("Ana")
    match = stage("ludo", [guest], solo=False)
    ana, watcher = sit_at(visit, server, match, guest), sit_at(visit, server, match)
    if how == "for good":
        button(ana, "Leave").click()
        button(ana, "Leave for good").click()
    else:
        times(GRACE=0)
        ana.close()
    expect(watcher.locator(RESULT)).to_contain_text("Everyone has left")
    watcher.get_by_role("link", name="All games").click()
    expect(watcher.get_by_role("heading", name="Pick a game")).to_be_visible()
