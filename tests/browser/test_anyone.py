"""Play with anyone. Each test has a listing of its own, where nobody else is waiting."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from board_arcade.models import Listing
from board_arcade.storage import reading
from tests.support.framed_pages import game_in
from tests.support.hosting import each_acts
from tests.support.playing import RESULT, button, expect_table, resign, seat, settle, shown_config
from tests.support.staging import Account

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
    resign_once_started(second)
    expect(first.locator("[data-rating]")).to_contain_text("(+")
    button(second.locator(RESULT), ANYONE).click()
    expect(seat(second, 1)).to_contain_text("Empty seat")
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
