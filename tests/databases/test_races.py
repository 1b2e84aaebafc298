"""Callers who open, join and end tables at the same moment, on PostgreSQL and on MariaDB."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import permutations
from threading import Barrier

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.test import Client
from django.utils import timezone

from board_arcade import timing
from board_arcade.cups import running
from board_arcade.cups.models import Cup
from board_arcade.hosting import open_table
from board_arcade.hosting.opening import Invited, Terms, open_listing, reserve
from board_arcade.matches import commands
from board_arcade.models import Table
from board_arcade.players.accounts import Account
from board_arcade.results import finished_matches, matches_of, waiting_for
from board_arcade.storage import reading, store, waits
from board_arcade.storage.scoring.models import Standing
from tests.support.days import champion_of, let_win, names_at, new_cup, open_matches
from tests.support.hosting import signed_in
from tests.support.racing import (
    assert_rated_once_each_in_order,
    assert_seated_once_each,
    make_overdue,
    rated_match,
    resign,
    row_of,
)
from tests.support.servers import wait_until
from tests.support.timing import PATIENT

from .connecting import connected, new_database

SNAKES = "snakes-and-ladders"


@pytest.fixture(scope="module", params=["postgres", "mariadb"])
def migrated(request):
    config = new_database(request.getfixturevalue(request.param))
    with connected(default=config):
        call_command("migrate", verbosity=0)
    return config


@pytest.fixture(autouse=True)
def database(migrated, monkeypatch):
    for name, seconds in PATIENT.items():
        monkeypatch.setattr(timing, name, seconds)
    with connected(default=migrated):
        yield
        for model in (Cup, Table, User, Group):
            model.objects.all().delete()


def new_name():
    """MariaDB locks the neighbours too of a unique value that an earlier test has deleted."""
    return secrets.token_hex(8)


def new_users(count):
    return [User.objects.create(username=new_name()) for _ in range(count)]


def on_own_connection(call):
    try:
        return call()
    finally:
        connections.close_all()


def together(calls):
    """Their results."""
    start = Barrier(len(calls), timeout=60)

    def run(call):
        connection.ensure_connection()
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(on_own_connection, [partial(run, call) for call in calls]))


def meet_before_writing(monkeypatch, callers):
    """Holds up each write until all callers are about to make one, so they have read the same."""
    meeting, append = Barrier(callers, timeout=60), store.append

    def wait_then_append(*args):
        meeting.wait()
        append(*args)

    monkeypatch.setattr(store, "append", wait_then_append)


def test_racing_taps_and_double_taps_give_each_visitor_one_seat():
    def tap(number, user):
        client = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": f"{number:032}"})
        client.cookies["csrftoken"] = f"{number:032}"
        if user:
            client.force_login(user)
        return lambda: client.post("/games/ludo/play/", {"anyone": ""}).url.split("/")[-2]

    visitors = [*new_users(5), *[None] * 5]
    codes = together([tap(*each) for each in enumerate(visitors) for _ in range(2)])
    pairs = zip(codes[::2], codes[1::2], strict=True)
    assert_seated_once_each([set(pair) for pair in pairs], seats=4)


@pytest.mark.parametrize("in_transactions", [False, True])
def test_racing_calls_with_one_reference_give_one_table(monkeypatch, in_transactions):
    users, reference = new_users(2), new_name()

    def call():
        Group.objects.create(name=new_name())
        table = open_table(SNAKES, users, reference=reference)
        Group.objects.create(name=new_name())
        return table

    meet_before_writing(monkeypatch, 4)
    caller = transaction.atomic()(call) if in_transactions else call
    first, *others = together([caller] * 4)
    assert others == [first] * 3
    assert (Table.objects.count(), Group.objects.count()) == (1, 8)
    assert [matches_of(user) for user in users] == [[first]] * 2


def has_waited_for_a_lock():
    """For longer than a request to a table would, in the test below."""
    with connection.cursor() as cursor:
        if connection.vendor == "mysql":
            cursor.execute("SHOW STATUS LIKE 'Innodb_row_lock_current_waits'")
            return cursor.fetchone()[1] != "0"
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE waitstart < clock_timestamp() - '0.1 s'::interval"
        )
        return cursor.fetchone()


@pytest.mark.parametrize("commits", [True, False])
def test_a_call_waits_for_a_slow_transaction_that_has_its_reference(monkeypatch, commits):
    monkeypatch.setattr(timing, "REQUEST_LOCK_WAIT", 0.001)
    call = partial(open_table, SNAKES, new_users(2), reference=new_name())
    with ThreadPoolExecutor() as threads, transaction.atomic():
        first, second = call(), threads.submit(on_own_connection, call)
        wait_until(lambda: second.done() or has_waited_for_a_lock())
        transaction.set_rollback(not commits)
    assert (second.result() == first) is commits
    assert Table.objects.get().public_id == second.result().id


def test_matches_that_share_players_and_end_together_are_each_rated_once(migrated):
    configs = [migrated]
    if connection.vendor == "mysql":
        configs.append({**migrated, "OPTIONS": {"isolation_level": "repeatable read"}})
    users, matches = new_users(4), []
    for config in configs:
        playing = [rated_match(SNAKES, pair) for pair in permutations(users, 2)]
        with connected(default=config):
            together([partial(resign, match) for match in playing])
        matches += playing
    assert_rated_once_each_in_order(matches)


def test_two_runs_of_arcade_due_settle_each_table_once(monkeypatch):
    users = new_users(2)
    call_command("arcade_due", verbosity=0)
    tables = [open_table(SNAKES, users, rated=True) for _ in range(6)]
    for table in tables[:2]:
        match = reading.load(row_of(table).get().code)
        here = frozenset({match.person_in(0).player})
        store.run(match, commands.Tick(here, {}), here)
    for table in tables:
        make_overdue(table)

    meet_before_writing(monkeypatch, 2)
    together([partial(call_command, "arcade_due", verbosity=0)] * 2)
    results = finished_matches()
    assert [each.id for each in results] == [table.id for table in tables]
    assert [each.ending for each in results] == ["won"] * 2 + ["no_show"] * 4
    assert results[-1].number - results[0].number == 5
    assert [row_of(table).get().log.filter(kind="end").count() for table in tables] == [1] * 6
    assert not Standing.objects.exists()


def test_several_workers_open_each_table_of_a_cup_once():
    cup = new_cup(11, new_name())
    Cup.objects.filter(pk=cup.pk).update(starts_at=timezone.now())
    for _round in range(4):
        together([running.move_on] * 4)
        together([partial(let_win, each, names_at(each)[0]) for each in open_matches(cup)])
    together([running.move_on] * 4)
    assert (Table.objects.count(), champion_of(cup)) == (10, "P1")


def test_a_move_that_races_its_reminder_leaves_only_the_next_player_awaited():
    first, second = new_users(2)
    for _ in range(8):
        table = open_table("four-in-a-row", [first, second], days=1)
        match, wait = reading.load(row_of(table).get().code), row_of(table).get().waits.get()
        players = frozenset({match.person_in(0).player})
        move = partial(store.run, match, commands.Move(0, "drop 1"), players)
        together([move, partial(waits.remind, wait), partial(waits.remind, wait)])
    assert (waiting_for(first), len(waiting_for(second))) == ([], 8)


def test_racing_readers_of_a_feed_agree_on_its_numbers():
    site = new_name()
    seats = [Invited(Account(site, user), "") for user in "ab"]
    for _ in range(5):
        reserve(site, open_listing(SNAKES), seats, Terms())
    pages = together([partial(waits.feed, site, 0, 100)] * 4)
    assert len({tuple((row.pk, row.number) for row in page) for page in pages}) == 1
    assert len(pages[0]) == 10


def test_two_who_challenge_each_other_twice_at_once_get_one_table():
    match = resign(rated_match(SNAKES, users := new_users(2)))

    def challenge(client, rival):
        fields = {"do": "challenge", "listing": "ludo", "days": 1, "name": "Ana"}
        return client.post(f"/tables/{match.header.code}/players/{rival}/", fields).url

    taps = [partial(challenge, signed_in(user), 1 - seat) for seat, user in [*enumerate(users)] * 2]
    assert len(set(together(taps))) == Table.objects.exclude(inviter=None).count() == 1
