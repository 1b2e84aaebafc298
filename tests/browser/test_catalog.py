"""The catalog on a phone, and the options on a game's page."""

import re

import pytest
from playwright.sync_api import expect

from board_arcade.matches.state import TableSettings
from board_arcade.storage import presence, reading
from tests.support.framing import JSON, act
from tests.support.listings import set_listing
from tests.support.measures import shifts
from tests.support.playing import (
    button,
    expect_table,
    play_to_the_end,
    roll_once,
    shown_config,
    table_url,
)
from tests.support.staging import Guest, awaits_roll, is_one_turn_from_winning, is_over, stage
from tests.support.visiting import client_of

SNAKES = "snakes-and-ladders"
SMALL_TARGETS = """targets => targets
    .filter(each => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.textContent)"""


@pytest.fixture
def regular():
    guest = Guest()
    for slug in ("ludo", "parchis", "backgammon"):
        stage(slug, [guest])
    return guest


@pytest.fixture
def own_listing():
    """One where nobody else is waiting."""
    set_listing("waited-for", game="ludo", title="Waited for", order=99)
    yield "waited-for"
    set_listing("waited-for", public=False)


def shown_match(page):
    return reading.load(shown_config(page)["code"])


@pytest.mark.parametrize(("locale", "theme"), [("en", "light"), ("es", "dark")])
def test_the_first_screen_has_four_games(visit, server, audit, regular, locale, theme):
    page = visit(f"{server.url}/", regular, locale=locale, color_scheme=theme)
    for number in range(4):
        expect(page.get_by_role("article").nth(number)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    controls = page.locator(":is(header, article, .ba-carry-on) :is(a, button, summary)")
    assert controls.evaluate_all(SMALL_TARGETS) == []
    assert shifts(page) == []
    assert not audit(page)


def test_the_number_of_people_waiting_leads_to_them_and_is_never_stale(
    visit, server, audit, own_listing
):
    listed = TableSettings(listed=True)
    ana = Guest()
    room = stage(own_listing, [ana], solo=False, start=False, table_settings=listed)
    presence.arrive(room.header.id, ana.players, "tab", 120)
    page = visit("about:blank")
    page.clock.install()
    page.goto(f"{server.url}/?q=waited")
    waiting = page.get_by_role("article", name="Waited for").locator(".ba-waiting")
    expect(waiting).to_have_text("1 waiting Join")
    expect(waiting).to_have_attribute("href", f"/tables/{room.header.code}/")
    assert shifts(page) == []
    assert not audit(page)

    page.route("**/waiting/", lambda route: route.abort())
    page.clock.fast_forward(6000)
    expect(waiting).to_have_count(0)
    page.unroute("**/waiting/")
    bo = client_of(Guest())
    part = bo.post(f"/games/{own_listing}/play/", {"anyone": ""}, headers=JSON).json()["part"]
    act(bo, code := part.split("/")[-3], "poll")
    page.clock.fast_forward(6000)
    expect(waiting).to_have_text("2 waiting Join")

    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    expect(waiting).to_have_count(0)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    waiting.click()
    page.wait_for_url(f"**/tables/{code}/")


def test_a_second_tap_where_dismiss_was_does_nothing(visit, server, audit, regular):
    page = visit(f"{server.url}/your-games/", regular)
    box = button(page, re.compile("^Dismiss")).first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    undo = button(page, re.compile("^Undo"))
    undo.click(trial=True)
    page.mouse.click(*spot)
    expect(undo).to_have_count(1)
    assert not audit(page)
    undo.click()
    expect(button(page, re.compile("^Dismiss"))).to_have_count(3)


def test_options_set_up_the_board_above_and_keep_a_match_under_way(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], until=lambda match: match.actions > 5 and awaits_roll(match))
    page = visit(f"{server.url}/games/ludo/", guest)
    expect_table(page, connection="socket")
    options = page.locator("[data-board-options]")
    options.get_by_text("Options").click()
    options.get_by_label("3", exact=True).check()
    expect(page.locator(".ba-seat")).to_have_count(3)
    options.get_by_label("Teams").check()
    expect(options.get_by_role("alert")).to_have_text("Teams need four or six players.")
    options.get_by_label("Teams").uncheck()
    options.get_by_label("Quick game").check()
    expect(page.locator("[data-guide-link]")).to_have_attribute("href", re.compile("quick"))
    options.get_by_label("Hard").check()
    expect(options.locator("summary").first).to_contain_text("Hard")
    roll_once(page)
    new = shown_match(page)
    assert (new.setup.seats, new.settings.level, new.setup.options["quick"]) == (3, "hard", True)

    page.reload()
    expect_table(page, connection="socket")
    assert shown_config(page)["code"] == new.header.code
    assert not reading.load(match.header.code).ending


def test_options_follow_the_board_to_a_harder_bot(visit, server):
    guest = Guest()
    match = stage("ludo", [guest], seats=2, quick=True, until=is_one_turn_from_winning)
    page = visit(f"{server.url}/games/ludo/?level=normal&players=2&option-quick=on", guest)
    expect_table(page, connection="socket", after=match.actions)
    play_to_the_end(page)
    button(page, re.compile("Hard")).click()
    expect(page.locator("[data-board-options] summary").first).to_contain_text("Hard")
    expect(page).to_have_url(re.compile("level=hard"))


def test_options_ask_before_they_end_a_round_of_snakes(visit, server):
    page = visit(f"{server.url}/games/{SNAKES}/")
    roll_once(page)
    options = page.locator("[data-board-options]")
    options.locator("summary").first.click()
    options.get_by_label("2", exact=True).click()
    button(page, "Keep this round").click()
    expect(options.get_by_label("4", exact=True)).to_be_checked()
    options.get_by_label("2", exact=True).click()
    button(page, "Set it up").click()
    expect(page.locator(".ba-seat")).to_have_count(2)
    roll_once(page)
    assert shown_match(page).setup.seats == 2


def test_a_round_of_snakes_that_follows_a_replay_ends_with_a_reload(visit, server):
    guest = Guest()
    match = stage(SNAKES, [guest], until=is_over)
    page = visit(table_url(server, match) + "replay/", guest)
    page.get_by_role("link", name="Back to the table").click()
    expect_table(page, stage="over")
    button(page, "Play again").click()
    expect_table(page, after=0)
    roll_once(page)
    page.reload()
    expect_table(page, after=0)
    assert "code" not in shown_config(page)
