"""What an open page says when its sign-in ends or its table breaks, and what it then offers."""

import pytest
from playwright.sync_api import expect

from board_arcade.models import LogEntry
from tests.support.framed_pages import game_in
from tests.support.playing import (
    ROLL,
    button,
    expect_table,
    notice,
    refuse_sockets,
    roll_once,
    shown_config,
    sit_at,
    table_url,
)
from tests.support.servers import wait_until
from tests.support.sockets import request
from tests.support.staging import Account, Guest, stage


def damage(code):
    LogEntry.objects.filter(table__code=code, number=2).delete()


@pytest.mark.parametrize("connection", ["socket", "polling"])
def test_a_page_that_is_signed_out_only_watches_and_leads_back(visit, server, connection):
    ana = Account("Ana")
    ana.user.set_password("word")
    ana.user.save()
    ana.sign_in()
    match = stage("ludo", [ana, Guest("Bo")])
    page = visit("about:blank", ana)
    if connection == "polling":
        refuse_sockets(page)
    page.goto(table_url(server, match))
    expect_table(page, connection=connection)
    expect(page.locator(ROLL)).to_be_visible()

    request(server, "/sign-out/", ana, next="/")
    expect(notice(page)).to_contain_text("You were signed out")
    expect(page.locator(ROLL)).to_have_count(0)
    notice(page).get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill(ana.user.username)
    page.get_by_label("Password").fill("word")
    page.get_by_label("Password").press("Enter")
    expect(page.locator(ROLL)).to_be_visible()
    assert page.url == table_url(server, match)


def test_a_page_that_the_host_turns_away_says_so(visit, server):
    ana = Account("Ana")
    page = sit_at(visit, server, stage("ludo", [ana, Guest()]), ana)
    page.evaluate("() => { window.fetch = async () => new Response('', { status: 403 }); }")
    request(server, "/sign-out/", ana, next="/")
    expect(notice(page)).to_contain_text("no longer lets you play here")
    expect(notice(page).get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.locator(ROLL)).to_have_count(0)


def test_a_damaged_table_leads_to_another_game(visit, server):
    ana = Guest()
    match = stage("ludo", [ana])
    page = sit_at(visit, server, match, ana)
    damage(match.header.code)
    request(server, f"/tables/{match.header.code}/")
    expect(notice(page)).to_contain_text("record is damaged")
    notice(page).get_by_role("link", name="Start another game").click()
    expect(page.get_by_role("heading", name="Ludo", exact=True)).to_be_visible()
    roll_once(page)


def test_a_frame_with_a_damaged_room_starts_another_game(visit, server, publish):
    page = visit(publish("ludo"))
    frame = game_in(page)
    button(frame, "Play with friends").click()
    code = wait_until(lambda: shown_config(frame).get("code"))
    expect_table(frame, connection="socket")
    damage(code)
    request(server, f"/tables/{code}/")
    notice(frame).get_by_role("link", name="Start another game").click()
    roll_once(frame)


def test_a_frame_of_the_site_itself_leads_to_signing_in_and_back(visit, server):
    ana = Account()
    page = visit(f"{server.url}/example/", ana)
    frame = game_in(page)
    roll_once(frame)
    request(server, "/sign-out/", ana, next="/")
    notice(frame).get_by_role("link", name="Sign in").click()
    expect(page).to_have_url(f"{server.url}/sign-in/?next=%2Fexample%2F")


def test_a_tag_says_why_the_visitors_match_is_not_shown(visit, server):
    ana = Guest()
    damage(stage("ludo", [ana]).header.code)
    page = visit("about:blank", ana)
    page.clock.install()
    page.clock.pause_at(2**31)
    page.goto(f"{server.url}/example/")
    expect(notice(page)).to_contain_text("Your earlier game has a fault")
