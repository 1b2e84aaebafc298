"""A player's time is their own: on a phone that sleeps, through a restart, and when rated."""

import re
import time

import pytest
from playwright.sync_api import expect

from board_arcade.hosting import open_table, opening
from board_arcade.matches import clocks
from board_arcade.matches.state import TableSettings
from board_arcade.models import LogEntry
from board_arcade.storage import log, store
from tests.support.hosting import FOUR, figures, match_of, result_of
from tests.support.looping import some
from tests.support.playing import (
    MOVE,
    RESULT,
    ROLL,
    button,
    expect_table,
    log_lines,
    notice,
    seat,
    sit_at,
)
from tests.support.racing import begin
from tests.support.servers import wait_until
from tests.support.staging import Account, Guest, awaits_choice, stage, stored

SMALL_PHONE = {"width": 360, "height": 640}
SLUGS = ("snakes-and-ladders", "ludo", "parchis", FOUR, "backgammon")


def rated_table(slug, accounts):
    table = open_table(slug, [each.user for each in accounts], rated=True)
    match = begin(match_of(table))
    # The last roll may force a move, which would pass the turn on during the test.
    while clocks.plays_itself(match):
        match = store.hurry(match, frozenset(person.player for person in match.seated()))
    return table


def with_clock(monkeypatch, seconds):
    monkeypatch.setattr(opening, "_clock", lambda listing, terms: seconds)


def test_a_page_that_is_frozen_and_offline_for_a_minute_finds_its_turn_waiting(visit, own_server):
    """The one test that waits out the real times, on a server that has no others."""
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, until=awaits_choice, table_settings=TableSettings(clock=300))
    ana, bo = (sit_at(visit, own_server, match, guest) for guest in guests)
    browser = ana.context.new_cdp_session(ana)
    ana.context.set_offline(True)
    browser.send("Page.setWebLifecycleState", {"state": "frozen"})
    time.sleep(60)
    expect(seat(bo, 0)).to_contain_text("away")
    expect(bo.get_by_role("button", name="Let a bot play")).to_be_visible()
    expect(bo.get_by_role("timer")).to_have_text(re.compile(r"[0-4]:\d\d left for Ana\."))

    browser.send("Page.setWebLifecycleState", {"state": "active"})
    ana.context.set_offline(False)
    expect_table(ana, connection="socket", after=match.actions)
    expect(seat(bo, 0)).not_to_contain_text("away")
    assert stored(match).actions == match.actions
    ana.locator(MOVE).first.click()
    wait_until(lambda: stored(match).actions > match.actions)
    assert not stored(match).stood_in


def test_a_tap_during_a_restart_is_the_move_that_counts(visit, own_server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage(FOUR, guests, table_settings=TableSettings(clock=300))
    ana, bo = (sit_at(visit, own_server, match, guest) for guest in guests)
    own_server.kill()
    ana.locator(f"{MOVE}[value='drop 7']").click()
    expect(notice(ana)).to_contain_text("Your move will be sent")
    # The clock runs out while the site is down.
    LogEntry.objects.filter(table=match.header.id).update(at=time.time() - 301)
    own_server.start()
    for page in (ana, bo):
        expect(log_lines(page)).to_have_text([re.compile(r"^Ana dropped .* 7")])
    entries = log.entries_after(match.header.id, match.version)
    assert [each.data for each in entries if each.kind == "move"] == [{"action": "drop 7"}]
    expect(notice(ana)).to_be_empty()


def test_a_rated_player_who_stays_wins_by_a_countdown(visit, server, times, monkeypatch):
    with_clock(monkeypatch, 0.01)
    times(RESERVE=3600)
    leaver, stayer = accounts = [Account(), Account()]
    table = rated_table(FOUR, accounts)
    gone, page = (sit_at(visit, server, match_of(table), each) for each in (leaver, stayer))
    times(GRACE=0)
    gone.goto("about:blank")
    expect(seat(page, 0)).to_contain_text("away")
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"59:\d\d of reserve left for .*, who then forfeits"))
    expect(timer).not_to_have_text(timer.inner_text())
    expect(page.get_by_role("button", name="Let a bot play")).to_have_count(0)

    # The server's timer is an hour off, so a reaction makes it look at the shortened reserve.
    times(RESERVE=time.time() - match_of(table).waiting_since + 2)
    page.locator(".ba-reactions button").first.click()
    expect(page.locator(RESULT)).to_contain_text("ran out of time.")
    expect(page.locator("[data-rating]")).to_have_text("Your rating: 1105 (+105)")
    assert figures(result_of(table), "place", "won") == [(2, False), (1, True)]
    assert match_of(table).actions == 2


@pytest.mark.parametrize("slug", SLUGS)
def test_the_time_and_every_reserve_are_in_view_on_a_small_phone(visit, server, slug, monkeypatch):
    with_clock(monkeypatch, 300)
    accounts = [Account() for _ in range(2 if slug in SLUGS[3:] else 4)]
    match = match_of(rated_table(slug, accounts))
    page = sit_at(visit, server, match, accounts[match.position.turn], viewport=SMALL_PHONE)
    expect(page.get_by_role("timer")).to_contain_text("Then their reserve runs down.")
    expect(page.locator("[data-reserve]")).to_have_text(["2:00"] * len(accounts))
    for each in some(page.locator("[data-time], [data-reserve], [data-board], .ba-controls").all()):
        expect(each).to_be_in_viewport(ratio=0.99)
    expect(page.locator("[data-announcer]")).to_contain_text("Then their reserve runs down.")


def test_offers_of_a_bot_do_not_cover_the_clock(visit, server, times):
    guests = [Guest(name) for name in ("Ana", "Bo", "Cy", "Di")]
    match = stage("ludo", guests, table_settings=TableSettings(clock=300))
    times(GRACE=0, HAND_OVER=0)
    page = sit_at(visit, server, match, guests[3], viewport=SMALL_PHONE)
    offers = page.get_by_role("button", name="Let a bot play")
    expect(offers).to_have_count(3)
    expect(offers.first).to_be_in_viewport(ratio=1)
    line = page.get_by_role("timer").bounding_box()
    assert page.locator("[data-absentee]").first.bounding_box()["y"] >= line["y"] + line["height"]


def test_a_low_clock_is_announced_and_sounds(visit, server):
    guests = [Guest("Ana"), Guest("Bo")]
    match = stage("ludo", guests, table_settings=TableSettings(clock=300))
    page = visit("about:blank", guests[0])
    page.clock.install()
    page.goto(f"{server.url}/tables/{match.header.code}/")
    expect_table(page, connection="socket")
    page.evaluate(
        """() => {
            window.waves = [];
            window.AudioContext = class extends AudioContext {
                constructor() { super(); window.audio = this; }
            };
            window.OscillatorNode = class extends OscillatorNode {
                constructor(audio, options) { super(audio, options); waves.push(options.type); }
            };
        }"""
    )
    page.locator("[data-status]").click()
    wait_until(lambda: page.evaluate("audio.state") == "running")
    page.clock.fast_forward(295_000)
    expect(page.locator("[data-time]")).to_have_attribute("data-urgent", "")
    expect(page.locator("[data-announcer]")).to_contain_text(re.compile(r"0:0\d left for Ana"))
    wait_until(lambda: "square" in page.evaluate("waves"))


def test_an_open_page_catches_up_with_a_restored_backup_and_says_so(visit, own_server):
    guest = Guest()
    match = stage("snakes-and-ladders", [guest], solo=False)
    page = sit_at(visit, own_server, match, guest)
    page.locator(ROLL).click()
    expect_table(page, after=4)
    own_server.kill()
    LogEntry.objects.filter(table=match.header.id, number__gt=match.version).delete()
    own_server.start()
    expect(notice(page)).to_contain_text("restored to an earlier moment")
    expect_table(page, after=0)
    page.locator(ROLL).click()
    expect_table(page, after=4)


def test_leaving_a_lobby_that_would_end_asks_first(visit, server):
    guest = Guest("Ana")
    match = stage("ludo", [guest], solo=False, start=False)
    page = sit_at(visit, server, match, guest)
    button(page, "Leave").click()
    button(page, "Keep it open").click()
    assert not stored(match).ending
    button(page, "Leave").click()
    button(page, "Close the room").click()
    wait_until(lambda: stored(match).ending)
