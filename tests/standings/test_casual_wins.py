"""Wins against bots and guests count three times a day at most."""

from datetime import UTC, date, datetime

import pytest

from board_arcade.matches import placing
from board_arcade.matches.state import TableSettings
from board_arcade.models import Standing
from board_arcade.results import export
from board_arcade.storage.scoring import counting
from tests.support.hosting import FOUR
from tests.support.staging import Account, Guest, stage

from .boards import wins

pytestmark = pytest.mark.usefixtures("published")


def win(*people, slug=FOUR, **terms):
    hard = TableSettings(level="hard")
    stage(
        slug, people, until=lambda match: 0 in placing.winners(match), table_settings=hard, **terms
    )


def test_bots_and_guests_share_the_limit_and_accounts_have_none():
    ana, ben = Account("Ana"), Account("Ben")
    for rivals in ([], [Guest()], [Guest()], [], [Guest()]):
        win(ana, *rivals)
    assert wins() == [(1, "Ana", 3)]
    for _ in range(4):
        win(ana, ben)
    win(ben, Guest())
    assert wins() == [(1, "Ana", 7), (2, "Ben", 1)]
    assert export(ana.user)["ratings"][0]["casual_wins"] == 3


def test_a_partner_with_an_account_is_no_rival_and_each_listing_has_its_limit():
    ana = Account("Ana")
    win(ana, Guest())
    Standing.objects.update(casual_wins=3)
    win(ana, Guest(), Account("Ben"), Guest(), slug="ludo", teams=True, quick=True)
    counts = {x["listing"]: (x["wins"], x["casual_wins"]) for x in export(ana.user)["ratings"]}
    assert counts == {FOUR: (1, 3), "ludo": (1, 1)}


def test_the_day_begins_at_midnight_in_the_sites_time_zone(settings, monkeypatch):
    settings.TIME_ZONE, ana = "Europe/Madrid", Account("Ana")
    # The last is from a worker whose clock is behind.
    for hour in (22, 22, 22, 22, 23, 23, 23, 23, 22):
        ended_at = datetime(2026, 12, 22, hour, 30, tzinfo=UTC)
        monkeypatch.setattr(counting, "moment_of", lambda _, at=ended_at: at)
        win(ana, Guest())
    assert Standing.objects.values_list("wins", "casual_day").get() == (6, date(2026, 12, 23))
