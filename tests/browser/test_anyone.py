"""Play with anyone. Each test has a listing of its own, where nobody else is waiting."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from board_arcade.storage import reading
from tests.support.framed_pages import game_in
from tests.support.hosting import each_acts
from tests.support.playing import RESULT, button, expect_table, resign, seat, settle, shown_config
from tests.support.staging import Account, finish, stored

ANYONE = "Play with anyone"


@pytest.fixture
def listing():
    slug = uuid4().hex
    listing = Listing.objects.create(
        title=slug, slug=slug, game="backgammon", status="published", has_ratings=True
    )
    yield listing
    listing.delete()


def resign_once_started(scope):
    expect_table(scope, stage="playing")
    settle(scope, reading.load(shown_config(scope)["code"]))
    resign(scope)


def test_two_strangers_meet_and_one_looks_for_another_game(visit, server, listing, audit):
    first, second = (visit(f"{server.url}/?q={listing.title}", Account()) for _ in range(2))
    button(first, ANYONE).click()
    expect(first.get_by_text("The game starts within")).to_be_visible()
    findings = audit(first)
    button(second, ANYONE).click()
    expect_table(first, stage="playing")
    expect(second).to_have_url(first.url)

    each_acts(shown_config(first)["code"])
    second.set_viewport_size({"width": 360, "height": 640})
    resign_once_started(second)
    expect(second.locator(RESULT)).to_be_in_viewport(ratio=1)
    expect(first.locator("[data-rating]")).to_contain_text("(+")
    button(second.locator(RESULT), ANYONE).click()
    expect(seat(second, 1)).to_contain_text("Empty seat")
    assert not findings, "\n".join(findings)


def test_two_start_a_game_of_four_by_themselves_and_then_its_rematch(visit, server, listing, audit):
    Listing.objects.filter(pk=listing.pk).update(game="snakes")
    first, second = (visit(f"{server.url}/?q={listing.title}", Account()) for _ in range(2))
    for page in (first, second):
        button(page, ANYONE).click()
        expect_table(page, stage="lobby", connection="socket")
    match = reading.load(shown_config(first)["code"])
    settle(first, match)
    button(first, "Start now").click()
    expect(seat(second, 0)).to_contain_text("ready")
    expect(button(first, "Wait for more players")).to_be_visible()
    findings = audit(first) + audit(second)
    button(second, "Start now").click()
    for page in (first, second):
        expect_table(page, stage="playing")
        expect(page.locator("li[data-seat]")).to_have_count(2)

    finish(match.header.code)
    for page, answer in ((first, "Rematch"), (second, "Accept the rematch")):
        expect(button(page, answer)).to_be_visible()
        settle(page, match)
        button(page, answer).click()
    for page in (first, second):
        expect_table(page, stage="playing", after=0)
    sequel = reading.load(shown_config(first)["code"])
    assert (stored(match).sequel, sequel.rated) == (sequel.header.code, True)
    expect(second).to_have_url(first.url)
    assert not findings, "\n".join(findings)


def test_in_a_frame_bots_fill_the_table_and_the_next_opens_in_place(visit, publish, listing, times):
    times(PUBLIC_WAIT=0.1)
    frame = game_in(visit(publish(listing.slug)))
    button(frame, ANYONE).click()
    expect(button(frame, "Resign")).to_be_visible()
    expect(seat(frame, 1)).to_contain_text("bot")
    resign_once_started(frame)

    times(PUBLIC_WAIT=3600)
    button(frame.locator(RESULT), ANYONE).click()
    expect(seat(frame, 1)).to_contain_text("Empty seat")


def test_the_standalone_game_has_nobody_to_play_with(visit, server):
    page = visit(f"{server.url}/standalone/snakes-and-ladders/", service_workers="block")
    expect_table(page, after=0)
    assert ANYONE not in page.content()
