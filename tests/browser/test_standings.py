"""Leaderboards, and a player's own page."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from board_arcade.hosting import open_table
from board_arcade.models import Listing
from board_arcade.moments import week_of
from board_arcade.storage.scoring.models import Competitor, Standing
from tests.support.framed_pages import game_in
from tests.support.pages import SMALL_PHONE
from tests.support.playing import button
from tests.support.staging import Account

LONG_NAME = "W" * 40


@pytest.fixture
def rank():
    """Puts an account on the leaderboard of the listing `ranked`."""
    listing = Listing.objects.create(
        title="Ranked", slug="ranked", game="ludo", status="published", has_leaderboard=True
    )

    def rank(subject, site=""):
        Standing.objects.create(
            competitor=Competitor.objects.create(site=site, subject=subject, name=LONG_NAME),
            listing=listing.key,
            site=site,
            played=5,
            ranked_rating=1000,
            week=week_of(timezone.now()),
            wins=2,
        )

    yield rank
    listing.delete()


def test_a_player_finds_their_row_and_keeps_off_the_leaderboard(visit, server, rank, audit):
    player = Account()
    rank(player.user.pk)
    open_table("ranked", [player.user, Account().user])
    url = f"{server.url}/games/ranked/leaderboard/"
    page = visit(url, player, viewport=SMALL_PHONE)
    expect(page.locator("tr[aria-current] th")).to_have_text([LONG_NAME] * 2)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    findings = audit(page)

    page.get_by_role("link", name="Your games and ratings").click()
    button(page, "Keep me off the leaderboards").click()
    expect(button(page, "Show me on the leaderboards")).to_be_visible()
    expect(page.get_by_text("Your seat is reserved")).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    audit(page)
    page.goto(url)
    expect(page.get_by_text("Nobody has won yet this week.")).to_be_visible()
    assert not findings, "\n".join(findings)


def test_a_framed_leaderboard_follows_its_page(visit, server, site, publish, rank, audit):
    rank("42", site.key)
    page = visit(publish("ranked/leaderboard", theme="dark", language="es"))
    frame = game_in(page)
    expect(frame.locator("html")).to_have_attribute("lang", "es")
    expect(frame.locator("html")).to_have_attribute("data-ba-theme", "dark")
    expect(frame.get_by_text(LONG_NAME).last).to_be_in_viewport(ratio=1)

    findings = audit(visit(f"{server.url}/embed/ranked/leaderboard/?host={site.key}"))
    assert not findings, "\n".join(findings)
