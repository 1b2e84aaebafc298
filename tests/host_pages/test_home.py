"""Rooms, invites and rematches in the host's own page."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from board_arcade.storage import reading
from tests.support.listings import set_listing
from tests.support.playing import (
    button,
    expect_table,
    notice,
    play_to_the_end,
    roll_once,
    seat,
    settle,
    shown_config,
    table_in,
)
from tests.support.staging import Account, Guest, awaits_roll, stage
from tests.support.visiting import client_of

FOUR, HOME, TWO = "four-in-a-row", "/cached/home/", "/cached/two/"


@pytest.fixture
def home():
    set_listing(FOUR, home=HOME)
    yield
    set_listing(FOUR, home="", needs_sign_in=False)


def shown_match(scope):
    return reading.load(shown_config(scope)["code"])


def expect_stay(page, path):
    """Returns a check that the page has been nowhere but at `path`, whatever moved it."""
    visited = []
    page.on("framenavigated", lambda frame: visited.append(urlsplit(frame.url).path))
    page.on(
        "request",
        lambda ask: ask.is_navigation_request() and visited.append(urlsplit(ask.url).path),
    )
    page.context.on("page", visited.append)
    return lambda: set(visited) == {path}


def test_two_friends_play_a_match_and_a_rematch_without_leaving_the_page(visit, server, home):
    ana, bo = pages = [visit("about:blank") for _ in range(2)]
    stays = [expect_stay(page, HOME) for page in pages]
    ana.goto(server.url + HOME)
    expect_table(ana, stage="seeding")
    button(ana, "Play with friends").click()
    expect(ana.get_by_label("Invite link")).to_be_in_viewport()
    invite = ana.get_by_label("Invite link").input_value()
    assert invite == f"{server.url}{HOME}#arcade={FOUR}:{shown_config(ana)['code']}"

    bo.goto(invite)
    bo.get_by_label("Your name").fill("Bo")
    button(bo, "Join").click()
    expect(seat(ana, 1)).to_contain_text("Bo")
    first = shown_match(ana)
    button(ana, "Start the game").click()
    play_to_the_end(ana, bo)

    button(ana, "Rematch").click()
    expect(button(bo, "Accept the rematch")).to_be_visible()
    ana.goto(server.url + HOME)
    expect(button(ana, "Cancel")).to_be_visible()
    bo.reload()
    for page in pages:
        expect_table(page, connection="socket")
    button(bo, "Accept the rematch").click()
    for page in pages:
        expect_table(page, stage="playing")
    # Her tab forgets the invite, as it does after the host's own link to sign in.
    ana.goto(server.url + HOME)
    expect_table(ana, stage="playing", connection="socket")
    play_to_the_end(ana, bo)

    second = shown_match(bo)
    assert reading.load(first.header.code).sequel == second.header.code
    assert [len(match.seated()) for match in (first, second)] == [2, 2]
    assert [page.url.rsplit(":", 1)[1] for page in pages] == [second.header.code] * 2
    assert [has_stayed() for has_stayed in stays] == [True, True]


def test_a_card_is_one_tap_from_a_match_at_the_home(visit, server, home):
    page = visit(f"{server.url}/cached/everything/")
    card = page.get_by_role("article", name="Four in a Row")
    expect(card.locator("form[method=post]")).to_be_attached()
    card.get_by_text("Options").click()
    card.get_by_text("Hard", exact=True).click()
    button(card, "Play now").click()
    page.wait_for_url(f"**{HOME}#arcade=*")
    expect_table(page, stage="playing")
    assert shown_match(page).settings.level == "hard"


def test_signing_in_leads_back_to_the_invite(visit, server, home):
    user = Account().user
    user.set_password("secret")
    user.save()
    set_listing(FOUR, needs_sign_in=True)
    code = client_of(Account()).post(f"/games/{FOUR}/play/", {"room": ""}).url.split("/")[2]
    page = visit(invite := f"{server.url}{HOME}#arcade={FOUR}:{code}")
    expect_table(page, stage="lobby")
    page.evaluate("localStorage.clear()")
    page.get_by_label("Your name").press("Enter")
    page.locator("[name=username]").fill(user.username)
    page.locator("[name=password]").fill("secret")
    page.locator("[name=password]").press("Enter")
    expect(page).to_have_url(invite)
    expect_table(page, stage="lobby")


def test_two_tags_keep_their_own_tables_and_the_list_opens_one_in_place(visit, server):
    page = visit("about:blank")
    has_stayed = expect_stay(page, TWO)
    page.goto(server.url + TWO)
    easy, hard, own = (page.locator(f"#{name}") for name in ("easy", "hard", "own"))
    roll_once(easy)
    button(hard, "Play with friends").click()
    expect(hard.get_by_label("Invite link")).to_have_value(re.compile("/tables/"))
    solo, room = shown_match(easy), shown_match(hard)
    assert (solo.setup.seats, solo.settings.level) == (3, "easy")
    assert (room.setup.seats, room.settings.level, room.setup.options["quick"]) == (2, "hard", True)

    page.reload()
    for tag, match in ((easy, solo), (hard, room)):
        expect_table(tag, connection="socket")
        assert shown_config(tag)["code"] == match.header.code

    settle(hard, room)
    button(hard, "Play against bots").click()
    button(hard, "Stay here").click()
    button(hard, "Play against bots").click()
    button(hard.get_by_role("dialog"), "Play against bots").click()
    expect_table(hard, stage="seeding")
    expect(page).to_have_url(server.url + TWO)

    row = own.locator(f"[data-code='{room.header.code}']")
    row.get_by_role("link").click()
    expect_table(hard, stage="lobby")
    row.get_by_role("button", name="Dismiss").click()
    expect(row.get_by_role("button", name="Undo")).to_be_visible()
    own.get_by_role("link", name="Dismissed").click()
    expect(row).to_be_visible()
    assert has_stayed()


def test_dismissed_rows_offer_undo_until_their_match_is_played_on(visit, server):
    guest = Guest()
    stage("ludo", [guest], until=lambda match: match.actions > 3 and awaits_roll(match))
    page = visit(f"{server.url}/cached/game/", guest)
    expect_table(page, connection="socket")
    page.get_by_text("Your games", exact=True).click()
    lists = page.locator("[data-own-games]")
    lists.get_by_role("button", name="Dismiss").click()
    lists.get_by_role("button", name="Undo").click()
    lists.get_by_role("button", name="Dismiss").click()
    expect(lists.get_by_text("Ludo is off your lists.")).to_be_visible()
    button(page, "Roll the dice").click()
    expect(lists.get_by_role("button", name="Dismiss")).to_be_visible()


def test_a_tag_follows_a_new_invite_and_a_typed_code_and_says_when_one_is_wrong(visit, server):
    first, second = (stage(FOUR, [Guest()], solo=False, start=False) for _ in range(2))
    page = visit(f"{server.url}{HOME}#arcade={FOUR}:ZZZZZZZZZZ")
    expect(notice(page)).to_contain_text("No table has that code")
    page.evaluate("hash => location.hash = hash", f"arcade={FOUR}:{first.header.code}")
    expect_table(page, stage="lobby")

    page.get_by_text("Got a code?", exact=True).click()
    page.get_by_label("The code of a room").fill(second.header.code.lower())
    button(page, "Go to the table").click()
    expect(page).to_have_url(f"{server.url}{HOME}#arcade={FOUR}:{second.header.code}")


def test_another_games_code_leads_to_that_games_home(visit, server, home):
    code = stage(FOUR, [Guest()], solo=False, start=False).header.code
    page = visit(f"{server.url}/cached/game/")
    expect_table(page, stage="seeding")
    page.get_by_text("Got a code?", exact=True).click()
    page.get_by_label("The code of a room").fill(code)
    button(page, "Go to the table").click()
    expect(page).to_have_url(f"{server.url}{HOME}#arcade={FOUR}:{code}")


def test_a_new_table_from_a_page_with_one_table_opens_at_the_home(visit, server, home):
    page = visit(server.url + HOME)
    expect_table(page, stage="seeding")
    page.locator(".ba-move").first.click()
    expect_table(page, connection="socket")
    page.goto(f"{server.url}/cached/table/?id={shown_config(page)['match']}")
    expect_table(page, connection="socket")
    button(page, "Play with friends").click()
    page.wait_for_url(f"**{HOME}#arcade=*")
    expect_table(page, stage="lobby")


def test_the_hosts_endless_animation_does_not_stop_the_game(visit, server):
    page = visit(f"{server.url}/cached/game/", reduced_motion="no-preference")
    expect_table(page, stage="seeding")
    table_in(page).evaluate("""table => table.querySelector("[data-roll]").animate(
        { opacity: [1, 0.9] }, { duration: 500, iterations: Infinity }) && null""")
    roll_once(page)
    assert page.url == f"{server.url}/cached/game/"
