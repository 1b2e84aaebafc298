"""Deactivated users, and those who have stopped playing, are off the leaderboard."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone

from board_arcade.hosting import opening
from board_arcade.models import Competitor, Standing
from board_arcade.players.accounts import Account
from board_arcade.results import export, leaderboard
from board_arcade.storage import reading
from tests.support.framing import register_site
from tests.support.hosting import FOUR, beat, begun, connect_four, signed_in
from tests.support.racing import begin, resign, row_of

from .boards import FEED, OWN_PAGE, every_form, rank, wins

pytestmark = pytest.mark.usefixtures("published")


def ago(days):
    return timezone.now() - timedelta(days)


def standing_of(user):
    return Standing.objects.filter(site="", competitor__subject=user.pk)


def test_a_deactivated_user_is_off_every_form_and_keeps_their_figures(settings):
    settings.AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.AllowAllUsersModelBackend"]
    ana, ben = rank("Ana", "Ben")
    figures = export(ana)["ratings"]
    User.objects.filter(pk=ana.pk).update(is_active=False)
    assert [("Ana" in text, "Ben" in text) for text in every_form()] == [(False, True)] * 4
    assert [(x.place, x.user) for x in leaderboard(FOUR)] == [(1, ben)]
    assert "while your account is deactivated" in signed_in(ana).get(OWN_PAGE).text
    User.objects.update(is_active=True)
    assert ([x.user for x in leaderboard(FOUR)], export(ana)["ratings"]) == ([ana, ben], figures)


def test_a_framing_sites_user_is_not_the_hosts_user_with_that_id():
    (ana,) = rank("Ana")
    User.objects.update(is_active=False)
    standing_of(ana).update(site="blog")
    Competitor.objects.update(site="blog")
    register_site()
    assert wins("blog") == [(1, "Ana", 1)]


def test_180_days_without_a_rated_match_take_a_rating_off_until_the_next(cat):
    ana, ben = rank("Ana", "Ben")
    standing_of(ana).update(rated_at=ago(180.01), week=None)
    standing_of(ben).update(rated_at=ago(179.99))
    assert [("Ana" in text, "Ben" in text) for text in every_form()] == [(False, True)] * 4
    why = "Not ranked after 180 days without a rated game"
    assert [why in signed_in(x).get(OWN_PAGE).text for x in (ana, ben)] == [True, False]
    beat(ana, cat, listing="ludo")
    connect_four(begun(ana, cat), ana, cat)
    assert ([x.user for x in leaderboard(FOUR)], wins()[0]) == ([ben], (1, "Ana", 1))
    beat(ana, cat)
    assert [(x.user, x.played) for x in leaderboard(FOUR)] == [(ana, 6), (ben, 5)]


@pytest.mark.parametrize(("deactivated", "queries"), [(20, 3), (21, 5)])
def test_the_lists_are_still_full(deactivated, queries, django_assert_num_queries):
    everyone = rank(*(f"P{n}" for n in range(70)))
    lapsed, active = everyone[:25], everyone[25 + deactivated :]
    Standing.objects.filter(competitor__subject__in=[x.pk for x in lapsed]).update(
        rated_at=ago(730)
    )
    User.objects.exclude(pk__in=[x.pk for x in lapsed + active]).update(is_active=False)
    with django_assert_num_queries(queries):
        assert [x.user for x in leaderboard(FOUR)] == active[:20]
    User.objects.filter(pk__in=[x.pk for x in lapsed]).update(is_active=False)
    feed = Client().get(FEED).json()
    assert [len(feed[name]) for name in ("ratings", "wins")] == [20, 20]


def test_the_migration_dates_each_standing_by_its_last_rated_match(
    ana, ben, cat, django_assert_num_queries
):
    times = {days: ago(days) for days in (400, 300, 200, 100, 50, 0)}
    readers = [opening.Invited(Account("blog", each), "") for each in (str(ana.pk), "x")]
    framed = opening.reserve("blog", opening.open_listing(FOUR), readers, opening.Terms(rated=True))
    resign(begin(reading.load(row_of(framed).get().code)))
    results = [beat(ana, ben), beat(ben, ana), framed, beat(ana, ben, listing="ludo")]
    results.append(connect_four(begun(ana, ben), ana, ben))
    for result, ended_at in zip(results, times.values(), strict=False):
        row_of(result).update(ended_at=ended_at)
    row_of(beat(cat, ben)).delete()
    Standing.objects.update(rated_at=times[0])

    migration = import_module("board_arcade.migrations.0013_activity_and_blanked_names")
    with django_assert_num_queries(2):
        migration.date_standings(apps, SimpleNamespace(connection=connection))
    dates = list(Standing.objects.order_by("pk").values_list("rated_at", flat=True))
    assert dates == [times[days] for days in (200, 200, 300, 300, 100, 100, 0)]
