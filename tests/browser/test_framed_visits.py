"""A visitor of another site finds their way between tables without leaving its frame."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from tests.support.events import heard, listen
from tests.support.framed_pages import game_in
from tests.support.framing import voucher
from tests.support.playing import (
    RESULT,
    button,
    expect_table,
    play_to_the_end,
    roll_once,
    shown_config,
)
from tests.support.sockets import request


@pytest.fixture
def listing():
    slug = uuid4().hex
    yield Listing.objects.create(
        title="Four", slug=slug, game="four", status="published", has_leaderboard=True
    )
    Listing.objects.filter(slug=slug).delete()


@pytest.fixture
def login_wall(server):
    request(server, "/test-login-wall/")
    yield
    request(server, "/test-login-wall/")


def row_of(game, code):
    return game.locator(f"[data-lists] [data-code='{code}'] > a")


def test_a_room_is_left_only_after_a_question_and_is_found_again(visit, publish, site, listing):
    url = publish(listing.slug, voucher(site))
    game = game_in(page := visit(url))
    page.evaluate("scrollTo(0, 500)")
    button(game, "Play with friends").click()
    expect(game.get_by_label("Invite link")).to_be_in_viewport()
    code = shown_config(game)["code"]
    button(game, "Play against bots").click()
    button(game, "Stay here").click()
    button(game, "Play against bots").click()
    button(game.get_by_role("dialog"), "Play against bots").click()
    expect(button(game, "Play with friends")).to_be_visible()

    for device in (game, game_in(visit(url))):
        row_of(device, code).click()
        expect(button(device, "Start the game")).to_be_visible()


def test_a_result_and_its_rematch_outlast_a_reload(visit, publish, listing):
    url = publish(listing.slug)
    pages = [visit(url)]
    ana = game_in(pages[0])
    button(ana, "Play with friends").click()
    pages.append(visit(ana.get_by_label("Invite link").input_value()))
    ben = game_in(pages[1])
    button(ben, "Join").click()
    expect(ana.locator("li[data-open]")).to_have_count(0)
    button(ana, "Start the game").click()
    play_to_the_end(ana, ben)
    first = shown_config(ana)["code"]
    button(ana, "Rematch").click()
    expect(button(ben, "Accept the rematch")).to_be_visible()

    for page in pages:
        page.reload()
        expect(game_in(page).locator(RESULT)).to_be_visible()
    button(ben, "Accept the rematch").click()
    for game in (ana, ben):
        expect_table(game, stage="playing")
    assert shown_config(ana)["code"] == shown_config(ben)["code"] != first
    assert [[each.url for each in page.context.pages] for page in pages] == [[f"{url}/"]] * 2


def test_strangers_meet_in_their_frames_and_a_new_tab_starts_afresh(visit, publish, listing):
    url = publish(listing.slug)
    pages = [visit(url), visit(url)]
    games = [game_in(page) for page in pages]
    for game in games:
        button(game, "Play with anyone").click()
    play_to_the_end(*games)
    tab = pages[0].context.new_page()
    tab.goto(url)
    expect(button(game_in(tab), "Play with friends")).to_be_visible()
    expect(game_in(tab).locator(RESULT)).to_have_count(0)
    button(games[0].locator(RESULT), "Play with anyone").click()
    expect_table(games[0], stage="lobby")


def test_a_guest_finishes_a_deleted_listings_match_and_moves_on(visit, publish, listing):
    page = visit(publish(listing.slug))
    game = game_in(page)
    game.locator(".ba-move").first.click()
    expect_table(game, connection="socket")
    code = shown_config(game)["code"]
    listing.delete()
    Listing.objects.create(title="Ludo again", slug=listing.slug, game="ludo", status="published")

    page.reload()
    expect_table(game_in(page), game="four", connection="socket")
    assert shown_config(game)["code"] == code
    play_to_the_end(game)
    button(game, "Play again").click()
    expect_table(game, game="ludo")
    roll_once(game)


@pytest.mark.parametrize(
    ("route", "content"), [("", "[data-table]"), ("/leaderboard", ".ba-standings")]
)
def test_behind_a_login_wall_a_guest_is_asked_to_sign_in(
    visit, publish, site, listing, login_wall, route, content
):
    page = listen(visit("about:blank"))
    page.goto(publish(listing.slug + route))
    game, frame = game_in(page), page.locator("iframe")
    expect(game.get_by_text("Please sign in to play.")).to_be_visible()
    expect(game.locator(content)).to_be_hidden()
    wanted = {"version": 1, "listing": listing.slug, "match": None, "seats": [], "url": None}
    assert heard(page, "sign-in-wanted") == [{"name": "sign-in-wanted", **wanted}]

    frame.evaluate("frame => frame.dataset.token = 'junk'")
    expect(game.locator("[data-problem]")).to_contain_text("it is not a JWT")
    button(game, "Sign in").click()
    page.wait_for_function("heard.length === 2")
    frame.evaluate("(frame, token) => frame.dataset.token = token", voucher(site))
    expect(game.locator(content)).to_be_visible()
    expect(button(game, "Sign in")).to_be_hidden()
    frame.evaluate("frame => delete frame.dataset.token")
    expect(game.locator(content)).to_be_hidden()
    page.wait_for_function("heard.filter(each => each.name === 'sign-in-wanted').length === 3")
