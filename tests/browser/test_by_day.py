"""Playing by the day and challenges, in real browsers."""

import re

from playwright.sync_api import expect

from board_arcade.hosting import open_table
from board_arcade.storage import reading
from tests.support.days import choose
from tests.support.hosting import FOUR, beat
from tests.support.pages import SMALL_PHONE
from tests.support.playing import MOVE, RESULT, button, expect_table, resign, settle
from tests.support.servers import wait_until
from tests.support.staging import Account, Guest, stage, stored

SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def named(name):
    account = Account()
    account.user.first_name = name
    account.user.save()
    return account


def test_guests_who_never_meet_start_a_room_and_can_verify_its_dice(visit, server, audit):
    room = stage("ludo", [opener := Guest("Ana")], solo=False, start=False, seats=2)
    url = f"{server.url}/tables/{room.header.code}/"
    ana = visit(url, opener, viewport=SMALL_PHONE)
    expect_table(ana, connection="socket")
    settle(ana, room)
    ana.get_by_label("Turn clock").select_option(label="3 days a turn")
    expect(ana.get_by_text("Signing in keeps your seat safe")).to_be_visible()
    findings = audit(ana)
    ana.goto("about:blank")

    ben = visit(url)
    button(ben, "Join").click()
    expect(ben.locator("[data-clock]")).to_have_text(re.compile("2 d 23 h|3 d 0 h"))
    assert all(stored(room).seeds)
    assert len(stored(room).offered) > 1
    settle(ben, room)
    resign(ben)
    ana.goto(url)
    expect(ana.locator(RESULT)).to_contain_text("You win!")
    button(ana, "Check the dice").click()
    expect(ana.locator("[data-verdict]")).to_contain_text("Verified")
    assert not findings, "\n".join(findings)


def test_a_returning_player_reads_what_happened_moves_and_goes_on(visit, server, audit):
    ana, ben = named("Ana"), named("Ben")
    tables = [open_table(FOUR, [ben.user, ana.user], days=days) for days in (1, 3)]
    for table in tables:
        choose(ben.user, table, "drop 4")
    page = visit(server.url + tables[0].url, ana)
    expect_table(page, connection="socket")
    onward = page.get_by_role("link", name="Your turn in Four in a Row with Ben")
    expect(page.locator("[data-missed]")).to_contain_text("Ben")
    expect(page.locator("[data-missed] li")).to_be_in_viewport()
    expect(onward).to_be_hidden()
    findings = audit(page)
    page.locator(MOVE).first.press("Enter")
    expect(page.locator("[data-missed]")).to_be_hidden()
    page.set_viewport_size(SMALL_PHONE)
    expect(onward).to_be_in_viewport(ratio=1)
    audit(page)
    onward.click()
    expect(page).to_have_url(server.url + tables[1].url)
    assert not findings, "\n".join(findings)


def test_a_tab_that_slept_shows_what_it_missed(visit, server):
    ana, ben = named("Ana"), named("Ben")
    table = open_table(FOUR, [ben.user, ana.user], days=1)
    page = visit(server.url + table.url, ana)
    expect_table(page, connection="socket")
    page.evaluate(SET_HIDDEN, True)
    choose(ben.user, table, "drop 4")
    expect(page.locator("[data-missed]")).to_be_hidden()
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("[data-missed] li")).to_be_visible()
    expect(page.locator("[data-missed] li")).to_contain_text("column 4")


def test_a_challenge_reaches_a_rival_who_still_looks_at_the_result(visit, server, audit):
    accounts = named("Ana"), named("Ben")
    result = beat(*(each.user for each in accounts))
    ana, ben = (visit(server.url + result.url, each, viewport=SMALL_PHONE) for each in accounts)
    expect_table(ben, connection="socket")
    ana.get_by_role("link", name="Challenge Ben").click()
    findings = audit(ana)
    ana.locator("[name=listing]").select_option(label="Ludo")
    ana.get_by_label("Rated game").check()
    button(ana, "Send the challenge").click()
    expect(ana.get_by_text("Waiting for an answer")).to_be_visible()
    code = ana.url.split("/")[-2]
    wait_until(lambda: any(person.seed for person in reading.load(code).seated()))

    ben.get_by_role("link", name="Ana challenges you to Ludo").click()
    expect_table(ben, connection="socket")
    settle(ben, reading.load(code))
    expect(ben.get_by_text("Live · Rated game")).to_be_visible()
    expect(button(ben, "Accept")).to_be_in_viewport()
    audit(ben)
    button(ben, "Accept").click()
    for page in (ana, ben):
        expect_table(page, stage="playing")
    assert all(reading.load(code).seeds)
    assert not findings, "\n".join(findings)
