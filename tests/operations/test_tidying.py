import re
import runpy
import threading
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from arcade import environment, settings as ready_made
from arcade.management import housekeeping
from board_arcade.hosting import open_table
from board_arcade.matches import commands
from board_arcade.matches.state import Ending
from board_arcade.models import Lease, Listing, LogEntry, Player, Table
from board_arcade.operations import daily_counts
from board_arcade.operations.tidying import tidy
from board_arcade.storage import presence, reading, store
from tests.support.cataloguing import BUILT_IN, OPERATIONS, stock
from tests.support.framing import play_out
from tests.support.hosting import users
from tests.support.staging import Guest, is_over, stage, stored

DAY = 24 * 60 * 60


def aged(match, days):
    LogEntry.objects.filter(table=match.header.id).update(at=F("at") - days * DAY)
    moments = {name: F(name) - timedelta(days) for name in ("opened_at", "started_at", "ended_at")}
    Table.objects.filter(pk=match.header.id).update(**moments)
    return match


def visit(match, days_ago=0):
    player = match.seated()[0].player
    presence.arrive(match.header.id, [player], "worker", 600 - days_ago * DAY)
    return match


def won(minutes=5):
    match = stage("snakes-and-ladders", [Guest()], seats=2, until=is_over)
    began = F("ended_at") - timedelta(minutes=minutes)
    Table.objects.filter(pk=match.header.id).update(started_at=began)
    return match


def remaining():
    return set(Table.objects.values_list("pk", flat=True))


def ids(*matches):
    return {match.header.id for match in matches}


def figures(client, **asked):
    rows = client.get(OPERATIONS, asked).context["rows"]
    return {
        row["title"] or plays.slug: (plays.started, plays.percent_finished, plays.median_minutes)
        for row in rows
        if (plays := row["plays"]).started
    }


def test_idle_tables_end_and_stale_lobbies_go_unless_someone_is_there():
    def table(days, start=True):
        return aged(stage("ludo", [Guest(), Guest()], start=start), days)

    idle, resting, attended, revisited = table(8), table(6), visit(table(8)), visit(table(9), 2)
    table(8, start=False)
    fresh_lobby, attended_lobby = table(6, start=False), visit(table(8, start=False))
    spared = [resting, attended, revisited, fresh_lobby, attended_lobby]

    output = StringIO()
    call_command("arcade_tidy", stdout=output)
    assert "ended: 2. Removed: lobbies 1, matches 0," in output.getvalue()
    assert remaining() == ids(idle, *spared)
    assert stored(idle).ending is Ending.ABANDONED
    assert [stored(match).version for match in spared] == [match.version for match in spared]
    assert not any(tidy())


def test_old_matches_go_by_the_setting_and_their_counts_stay(settings, moderator):
    old, watched, recent = aged(won(3), 20), visit(aged(won(9), 20)), aged(won(40), 5)
    before = figures(moderator)
    assert before == {"Snakes and Ladders": (3, 100, 9)}
    settings.BOARD_ARCADE = {"KEEP_MATCHES_DAYS": None}
    assert tidy().matches == 0

    settings.BOARD_ARCADE = {"KEEP_MATCHES_DAYS": 10}
    assert tidy().matches == 1
    assert remaining() == ids(watched, recent)
    assert not LogEntry.objects.filter(table=old.header.id).exists()
    assert figures(moderator) == before


def test_the_ready_made_site_keeps_the_matches_of_accounts_and_those_with_a_reference(settings):
    aged(won(), 91)
    recent = aged(won(), 89)
    account, vouched, referenced = (aged(won(), 400) for _ in range(3))
    Player.objects.filter(pk=account.seated()[0].player).update(user=users("Ana")[0])
    Player.objects.filter(pk=vouched.seated()[0].player).update(site="blog", subject="7")
    Table.objects.filter(pk=referenced.header.id).update(reference="cup/final")
    settings.BOARD_ARCADE = ready_made.BOARD_ARCADE
    assert tidy().matches == 1
    assert remaining() == ids(recent, account, vouched, referenced)
    assert open_table("ludo", [], reference="cup/final").id == referenced.header.public_id

    User.objects.all().delete()
    assert tidy().matches == 1
    settings.BOARD_ARCADE = {"KEEP_MATCHES_DAYS": 90}
    tidy()
    assert remaining() == ids(recent)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("", {"KEEP_GUEST_MATCHES_DAYS": 90}),
        ("90", {"KEEP_MATCHES_DAYS": 90}),
        ("forever", {"KEEP_MATCHES_DAYS": None}),
    ],
)
def test_an_owners_number_of_days_goes_for_every_match(monkeypatch, typed, kept):
    monkeypatch.setenv("ARCADE_KEEP_MATCHES_DAYS", typed)
    chosen = runpy.run_path(ready_made.__file__, run_name="arcade.chosen")["BOARD_ARCADE"]
    assert {name: days for name, days in chosen.items() if name.startswith("KEEP_")} == kept


@pytest.mark.parametrize(("has_account", "left"), [(True, 3), (False, 0)])
def test_rematches_stay_while_an_accounts_match_leads_on_to_them(settings, has_account, left):
    match = stage("snakes-and-ladders", [Guest(), Guest()], until=is_over)
    leaver, stayer = (person.player for person in match.seated())
    for _ in range(2):
        rematch = commands.Rematch(match.header.for_new_table(), with_bots=True)
        earlier = store.run(match, rematch, frozenset({stayer}))
        play_out(reading.load(earlier.sequel))
        match = reading.load(earlier.sequel)
    Table.objects.update(ended_at=timezone.now() - timedelta(2))
    Player.objects.filter(pk=leaver).update(subject="7" if has_account else "")
    settings.BOARD_ARCADE = {"KEEP_GUEST_MATCHES_DAYS": 1}
    tidy()
    assert len(remaining()) == left


def test_rolling_up_in_batches_counts_each_match_once(monkeypatch, moderator):
    monkeypatch.setattr(daily_counts, "BATCH", 7)
    stock(listings=3, matches=50, days=4)
    before = figures(moderator)
    daily_counts.roll_up()
    daily_counts.roll_up()
    assert daily_counts.counted_up_to() == 50
    assert figures(moderator) == before
    assert sum(started for started, _, _ in before.values()) == 50


def test_dead_leases_and_orphan_guests_go():
    visit(won(), days_ago=2)
    resting = visit(stage("ludo", [Guest()]), days_ago=2)
    orphan = Player.objects.create()
    Player.objects.create(user=User.objects.create_user("ana"))
    Player.objects.create(site="blog", subject="7")
    Player.objects.update(created_at=timezone.now() - timedelta(2))
    Player.objects.create()
    others = set(Player.objects.exclude(pk=orphan.pk))

    tidy()
    assert Lease.objects.get().table_id == resting.header.id
    assert set(Player.objects.all()) == others


def test_one_unreadable_table_does_not_stop_the_rest(caplog):
    broken, idle = (aged(stage("ludo", [Guest()]), 8) for _ in range(2))
    LogEntry.objects.filter(table=broken.header.id, number=2).update(kind="unknown")
    tidy()
    assert stored(idle).ending is Ending.ABANDONED
    assert broken.header.public_id in caplog.text


def test_the_operations_page_shows_live_tables_and_each_listings_plays(moderator):
    live = visit(stage("ludo", [Guest("Ana")]))
    store.run(stage("ludo", [Guest()]), commands.Stop())
    stage("ludo", [Guest(), Guest()], start=False)
    visit(won(4))
    aged(won(8), 10)
    Listing.objects.filter(slug="snakes-and-ladders").delete()
    Table.objects.filter(game="snakes").update(listing_slug="snakes")

    page = moderator.get(OPERATIONS)
    assert [row["table"].pk for row in page.context["live"]] == [live.header.id]
    assert page.context["live_count"] == 1
    assert "snakes (deleted)" in page.text
    assert "1 started, 1 finished</title>" in page.text
    assert figures(moderator, days=7) == {"Ludo": (2, 0, None), "snakes": (1, 100, 4)}
    assert figures(moderator, days="x")["snakes"][0] == 2


def test_operations_counts_todays_plays_apart_from_earlier_ones(moderator):
    aged(stage("ludo", [Guest()]), 2)
    stage("parchis", [Guest()])
    page = moderator.get(OPERATIONS)
    assert "<dt>Plays today</dt><dd>1</dd>" in page.text
    today = {row["title"]: row["today"] for row in page.context["rows"]}
    assert today == dict.fromkeys(BUILT_IN, 0) | {"Parchís": 1}


def test_operations_lists_an_uninstalled_game_only_if_it_was_played(moderator, settings):
    stage("parchis", [Guest()])
    settings.BOARD_ARCADE = {"GAMES": ["board_arcade.snakes.game.Snakes"]}
    rows = moderator.get(OPERATIONS).context["rows"]
    assert [row["title"] for row in rows] == ["Parchís", "Snakes and Ladders"]


def test_housekeeping_repeats_even_after_a_failure(monkeypatch, caplog):
    stopped, done = threading.Event(), []

    def chore(name, **options):
        done.append(name)
        if len(done) == 1:
            raise OSError("Disk full")
        if len(done) == 6:
            stopped.set()

    monkeypatch.setattr(housekeeping, "call_command", chore)
    thread = threading.Thread(target=housekeeping.keep_house, args=[stopped, 0])
    thread.start()
    thread.join()
    assert done == ["arcade_tidy", "clearsessions", "clearsignins"] * 2
    assert "Disk full" in caplog.text


def test_the_sites_retention_comes_from_the_environment(monkeypatch):
    for typed, days in (("", 90), (" 30 ", 30), ("Forever", None)):
        monkeypatch.setenv("KEEP", typed)
        assert environment.days("KEEP", 90) == days
    for typed in ("0", "-1", "30d", "1.5"):
        monkeypatch.setenv("KEEP", typed)
        with pytest.raises(ImproperlyConfigured, match="number of days"):
            environment.days("KEEP", 90)


def test_the_chart_has_a_bar_for_each_day_with_plays(admin_client):
    aged(won(), 2)
    aged(stage("ludo", [Guest(), Guest()]), 2)
    page = admin_client.get(OPERATIONS, {"days": 7}).text
    assert 'viewBox="0 -2 7 2"' in page
    assert set(re.findall(r"translate\((\d+)", page)) == {"4"}
    assert '<rect class="ba-started" width="1" height="2"/>' in page
    assert '<rect class="ba-finished" width="1" height="1"/>' in page
