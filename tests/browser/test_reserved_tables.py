import time
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.hosting import open_table
from board_arcade.hosting.opening import Invited, Terms, open_listing, reserve
from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.models import Table
from board_arcade.players import accounts
from board_arcade.storage import store
from tests.support.deciding import ALWAYS_UP
from tests.support.events import heard, listen
from tests.support.framed_pages import game_in
from tests.support.framing import voucher
from tests.support.hosting import match_of
from tests.support.pages import SMALL_PHONE
from tests.support.playing import (
    RESULT,
    button,
    expect_table,
    resign,
    seat,
    settle,
    shown_config,
)
from tests.support.racing import begin
from tests.support.servers import wait_until
from tests.support.staging import Account


def test_a_player_wins_when_the_other_never_comes(visit, server, audit):
    present, absent = Account(), Account()
    absent.user.username = absent.player.ljust(40, "w")
    starts_by = (timezone.now() + timedelta(days=2)).replace(hour=12, minute=0)
    table = open_table("ludo", [present.user, absent.user], starts_by=starts_by, rated=True)
    page = listen(visit("about:blank", present, viewport=SMALL_PHONE, timezone_id="Asia/Tokyo"))
    page.goto(server.url + table.url)
    expect(page.locator(".ba-countdown")).to_contain_text("9:00 PM")
    expect(seat(page, 1)).to_contain_text("not here yet")
    wait_until(lambda: not match_of(table).person_in(0).is_expected)
    settle(page, match_of(table))
    findings = audit(page)

    nobody, late = frozenset(), starts_by.timestamp() + 1
    store.append([decide(match_of(table), commands.Tick(nobody, uptime=ALWAYS_UP), nobody, late)])
    [event] = heard(page, "finished")
    assert [each["quit"] for each in event["result"]["seats"]] == [False, True]
    expect(page.locator("[data-unrated]")).to_contain_text("somebody never played")
    expect(page.locator(".ba-quitters")).to_contain_text(absent.user.username)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    audit(page)
    assert not findings, "\n".join(findings)


def test_a_watcher_sees_that_nobody_came(visit, server):
    table = open_table("ludo", [Account().user, Account().user])
    # The table ends in the same way if this passes before the page is open.
    Table.objects.filter(pk=match_of(table).header.id).update(starts_by=time.time() + 2)
    expect(visit(server.url + table.url).locator(RESULT)).to_contain_text("Nobody came")


def test_a_player_who_resigned_hears_of_the_end_even_after_a_reload(visit, server, times):
    times(RESERVE=3600)
    first, *others = players = [Account(), Account(), Account()]
    table = open_table("ludo", [each.user for each in players], rated=True)
    begin(match_of(table))
    page = listen(visit(server.url + table.url, first))
    expect_table(page, connection="socket")
    settle(page, match_of(table))
    resign(page)
    expect(page.get_by_text("You are out of this game.")).to_be_visible()
    page.reload()
    expect_table(page, connection="socket")

    plain = visit(server.url + table.url, others[0], java_script_enabled=False)
    resign(plain)
    expect(plain.locator("[data-rating]")).to_be_visible()
    assert [event["seats"] for event in heard(page, "finished")] == [[0]]
    expect(page.locator("[data-rating]")).to_contain_text("(-")


def test_framed_users_reach_their_table_by_a_button_or_by_its_code(visit, site, publish):
    names = {"1": "Ana", "2": "Bo"}
    seats = [Invited(accounts.Account(site.key, user), name) for user, name in names.items()]
    code = match_of(reserve(site.key, open_listing("ludo"), seats, Terms())).header.code
    ana = game_in(visit(publish("ludo", voucher(site, sub="1"))))
    expect(ana.locator("[data-table]").get_by_text("Other players: Bo")).to_be_in_viewport()
    button(ana, "Go to your reserved table").click()
    expect(seat(ana, 1)).to_contain_text("not here yet")
    expect(button(ana, "Play against bots")).to_be_visible()

    page = listen(visit("about:blank"))
    page.goto(publish("ludo", query=f"&code={code}"))
    bo = game_in(page)
    button(bo, "Sign in").click()
    heard(page, "sign-in-wanted")
    token = voucher(site, sub="2")
    page.locator("iframe").evaluate("(frame, token) => frame.dataset.token = token", token)
    expect_table(ana, stage="playing")
    expect_table(bo, stage="playing")
    expect(button(ana, "Play against bots")).to_have_count(0)
    assert shown_config(bo)["seats"] == [1]
