"""Bots' turns arrive together, and the page shows each at its own moment."""

from playwright.sync_api import expect

from board_arcade.matches.state import TableSettings
from board_arcade.storage import log
from tests.support.playing import ROLL, expect_table, sit_at
from tests.support.staging import Guest, after_next_roll, awaits_roll, stage


def test_a_bots_turn_and_the_next_clock_wait_until_they_are_due(visit, server, times):
    times(BOT_DELAY=200, LOOK_AHEAD=3000)
    ana, bo = Guest("Ana"), Guest("Bo")
    match = stage(
        "snakes-and-ladders",
        [ana, bo],
        table_settings=TableSettings(clock=300),
        until=lambda match: awaits_roll(match, 1) and after_next_roll(match).turn == 2,
    )
    page = sit_at(visit, server, match, bo)
    page.clock.install()
    page.locator(ROLL).click()
    expect_table(page, after=match.actions + 1)

    entries = log.entries_after(match.header.id, match.version)
    _own, *bots = (entry for entry in entries if entry.kind == "roll")
    assert len(bots) >= 2
    clock = page.locator("[data-clock]")
    for number, entry in enumerate(bots, match.actions + 2):
        # Shortly before it is due, nothing has happened yet.
        page.clock.fast_forward(round(1000 * (entry.data["pause"] - 100)))
        expect_table(page, after=number - 1)
        expect(clock).to_be_hidden()
        page.clock.fast_forward(100_000)
        expect_table(page, after=number)
    assert "0:00" < clock.inner_text() <= "5:00"
