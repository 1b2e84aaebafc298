"""A host without USE_TZ, in the night when Madrid's clocks go from 03:00 back to 02:00."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.template import defaultfilters
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.timesince import timesince

from board_arcade.catalog.models import Listing, Status
from board_arcade.matches import commands
from board_arcade.models import Participant, Player, Table
from board_arcade.operations import daily_counts
from board_arcade.results import export, matches_of
from board_arcade.storage import store
from tests.support.hosting import begun, connect_four, match_of, users

from .connecting import connected, new_database, sqlite_at

CHANGE = datetime(2025, 10, 26, 1, tzinfo=UTC)
BEFORE_UTC = "0018_look"


def after_change(minutes):
    return CHANGE + timedelta(minutes=minutes)


def local(minutes):
    return datetime.fromtimestamp(after_change(minutes).timestamp())  # noqa: DTZ006


@pytest.fixture(scope="module", params=["sqlite", "postgres", "mariadb"])
def migrated(request, tmp_path_factory):
    if request.param == "sqlite":
        config = sqlite_at(tmp_path_factory.mktemp("hour") / "database")
    else:
        config = new_database(request.getfixturevalue(request.param))
    with connected(default=config):
        call_command("migrate", verbosity=0)
    return config


@pytest.fixture(autouse=True)
def _in_madrid(settings, migrated):
    settings.USE_TZ, settings.TIME_ZONE = False, "Europe/Madrid"
    with connected(default=migrated):
        yield
        Table.objects.all().delete()


@pytest.fixture
def set_clock(monkeypatch):
    def now(zone=None):
        return datetime.fromtimestamp(time.time(), zone)

    monkeypatch.setattr(timezone, "now", now)
    monkeypatch.setattr(
        defaultfilters, "timesince", lambda then, end=None: timesince(then, end or now(then.tzinfo))
    )
    return lambda minutes: monkeypatch.setattr(time, "time", after_change(minutes).timestamp)


def test_matches_keep_their_times_length_and_order(set_clock):
    ana, ben = users("Ana", "Ben")
    set_clock(-2)
    first = begun(ana, ben)
    set_clock(1)
    connect_four(first, ana, ben)
    second = begun(ana, ben)
    store.run(match_of(second), commands.Stop())
    # A second player, as after playing as a guest, makes the history use its subquery.
    Player.objects.create(user=ana)

    assert [match.id for match in matches_of(ana, limit=1)] == [second.id]
    (older,) = matches_of(ana, before=second)
    assert matches_of(ana, before=local(0)) == matches_of(ana, before=after_change(0)) == [older]
    assert len(matches_of(ana, before=datetime.max)) == 2  # noqa: DTZ901
    assert (older.started_at, older.ended_at) == (local(-2), local(1))
    assert older.ended_at.timestamp() - older.started_at.timestamp() == 180
    assert export(ana)["matches"][1]["ended_at"] == after_change(1).isoformat()
    (plays,) = daily_counts.plays_since(CHANGE.date()).values()
    assert plays.median_minutes == 3
    age = render_to_string("board_arcade/catalog/age.html", {"moment": older.started_at})
    assert age.split() == ["3", "minutes", "ago"]


@pytest.mark.parametrize(("minutes", "is_out"), [(-31, False), (-29, True), (10, True)])
def test_a_scheduled_listing_stays_out_when_the_clocks_go_back(set_clock, minutes, is_out):
    ludo = Listing.objects.filter(slug="ludo")
    ludo.update(status=Status.SCHEDULED, publish_at=local(-30))
    set_clock(minutes)
    assert ludo.get().is_public == ludo.in_state(Status.PUBLISHED).exists() == is_out


def test_times_that_were_stored_as_local_are_kept_and_the_log_settles_the_repeated_ones():
    MigrationExecutor(connection).migrate([("board_arcade", BEFORE_UTC)])
    executor = MigrationExecutor(connection)
    state = executor.loader.project_state(("board_arcade", BEFORE_UTC))
    tables, log, players, people = (
        state.apps.get_model("board_arcade", name).objects
        for name in ("Table", "LogEntry", "Player", "Participant")
    )
    minutes = {"opened_at": -300, "started_at": -10, "ended_at": 5}
    fields = {"rules_version": 1, "solo": False, "options": {}, "listed": False, "free_seats": 0}
    fields |= {name: local(each) for name, each in minutes.items()}
    table = tables.create(id=1, code="1", seats=2, **fields)
    for number, each in enumerate(minutes.values()):
        log.create(table=table, number=number, data={}, at=after_change(each).timestamp())
    people.create(table=table, number=1, player=players.create(), played_at=local(600))
    players.update(created_at=local(-300))

    call_command("migrate", verbosity=0)
    stored = [*Table.objects.values_list(*minutes).get()]
    stored += Participant.objects.values_list("played_at", "player__created_at").get()
    expected = [*minutes.values(), 600, -300]
    assert [x.astimezone(UTC) for x in stored] == [after_change(x) for x in expected]
