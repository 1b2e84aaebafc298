"""Public and reserved tables, and ratings, whose players are on different workers."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import permutations

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from board_arcade.hosting import open_table
from board_arcade.models import Player
from board_arcade.storage import reading
from board_arcade.storage.scoring.models import Standing
from tests.support.racing import (
    assert_rated_once_each_in_order,
    assert_seated_once_each,
    make_overdue,
    rated_match,
    row_of,
)
from tests.support.servers import surprises_in, wait_until
from tests.support.sockets import post_command, request
from tests.support.staging import Account, stored

pytestmark = pytest.mark.xdist_group("cluster")

SNAKES = "snakes-and-ladders"


@pytest.fixture(autouse=True)
def no_surprises(cluster):
    earlier = [len(worker.output()) for worker in cluster.workers]
    yield
    for worker, length in zip(cluster.workers, earlier, strict=True):
        assert not surprises_in(worker.output()[length:])


def newcomer(is_signed_in):
    """The headers of a visitor who has no player yet. A guest has no session either."""
    csrf = secrets.token_hex(16)
    cookie = f"csrftoken={csrf}"
    if is_signed_in:
        account = Account()
        Player.objects.filter(pk=account.player).delete()
        cookie += "; {name}={value}".format(**account.cookie)
    return {"Cookie": cookie, "X-CSRFToken": csrf}


def tap_anyone(worker, headers):
    def answer():
        response = request(worker, "/games/ludo/play/", headers=headers, anyone="")
        # The site limits the wait for a lock, and then asks the visitor to tap again.
        return response.status != 503 and response

    response = wait_until(answer, seconds=120)
    assert response.status == 302, worker.output()
    return response.headers["Location"].split("/")[-2]


def test_racing_taps_and_double_taps_give_each_visitor_one_seat(cluster):
    visitors = [newcomer(is_signed_in=number % 2) for number in range(22)]
    with ThreadPoolExecutor(16) as threads:
        taps = [[threads.submit(tap_anyone, w, each) for w in cluster.workers] for each in visitors]
    assert_seated_once_each([{tap.result() for tap in own} for own in taps], seats=4)


def waiting_for_locks():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def test_matches_that_end_together_are_rated_once_though_a_worker_is_killed(cluster, sit):
    doomed, survivor = cluster.workers
    accounts = [Account() for _ in range(4)]
    quitters = {
        rated_match(SNAKES, [one.user, other.user]).header.code: one
        for one, other in permutations(accounts, 2)
    }
    opener, first, *others = matches = [reading.load(code) for code in quitters]
    by_form, by_socket = others[:6], others[6:]

    def resign(worker, match):
        return post_command(worker, match, quitters[match.header.code], do="leave")[0]

    def resign_by_socket(worker, match):
        sit(worker, match, quitters[match.header.code]).send(do="leave")

    assert resign(survivor, opener) == 200
    with ThreadPoolExecutor(len(matches)) as threads:
        with transaction.atomic():
            # The next match stops at this row, when it has its number but is not yet rated.
            assert Standing.objects.filter(competitor__subject=accounts[0].user.pk).update(wins=0)
            posts = [threads.submit(resign, doomed, first)]
            wait_until(waiting_for_locks)
            for number, match in enumerate(by_form):
                posts.append(threads.submit(resign, cluster.workers[number % 2], match))
            wait_until(lambda: waiting_for_locks() == len(posts))
            doomed.kill()
        doomed.start()
        answered = []
        for post in posts:
            with suppress(ConnectionError):
                answered.append(post.result())
        assert answered == [200] * 3
        assert sum(bool(stored(match).ending) for match in matches) == 4

        # Nobody knows what the killed worker saved, so everyone resigns again, on both workers.
        again = [threads.submit(resign, w, x) for x in (first, *by_form) for w in cluster.workers]
        for number, match in enumerate(by_socket):
            resign_by_socket(cluster.workers[number % 2], match)
        assert all(post.result() < 500 for post in again)
    wait_until(lambda: all(stored(match).ending for match in matches))
    assert_rated_once_each_in_order(matches)


def test_serve_ends_a_table_to_which_nobody_comes(cluster):
    users = [User.objects.create(username=secrets.token_hex()) for _ in range(2)]
    later = timezone.now() + timedelta(days=1)
    due, waiting = (open_table(SNAKES, users, starts_by=later) for _ in range(2))
    make_overdue(due)

    def signals():
        return sum(worker.output().count(f"finished {due.id}") for worker in cluster.workers)

    wait_until(signals, seconds=120)
    assert (row_of(due).get().ending, row_of(waiting).get().stage) == ("no_show", "lobby")
    assert signals() == row_of(due).get().log.filter(kind="end").count() == 1
