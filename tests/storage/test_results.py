import threading
from contextlib import suppress

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.results import finished_matches
from board_arcade.signals import match_finished, match_started
from board_arcade.storage import signals, store
from tests.support.framing import act, open_room, play_out, start

pytestmark = pytest.mark.django_db


def delivered():
    signals._courier.submit(lambda: None).result(timeout=60)


@pytest.fixture
def connect():
    receivers = []

    def connect(receiver):
        receivers.append(receiver)
        match_started.connect(receiver)
        match_finished.connect(receiver)

    yield connect
    delivered()
    for receiver in receivers:
        match_started.disconnect(receiver)
        match_finished.disconnect(receiver)


@pytest.fixture
def heard(connect):
    heard = []
    connect(lambda signal, match, **kwargs: heard.append((signal, match)))
    return heard


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_signals_carry_seats_users_and_the_result(client, heard, commit):
    user = User.objects.create(username="ana")
    client.force_login(user)
    code = open_room(client)
    act(Client(), code, "join", name="Ben")
    with commit():
        match = play_out(start(code))
    delivered()

    (first, started), (second, finished) = heard
    assert (first, second) == (match_started, match_finished)
    assert (started.id, started.ending, started.number) == (match.header.public_id, "", None)
    assert started.seats[0].user == user
    assert (finished.game, finished.listing) == ("snakes", "snakes-and-ladders")
    assert (finished.ending, finished.started_at <= finished.ended_at) == ("won", True)
    assert [(seat.name, seat.user, seat.is_bot) for seat in finished.seats] == [
        ("ana", user, False),
        ("Ben", None, False),
        ("", None, True),
        ("", None, True),
    ]
    assert tuple(seat.seat for seat in finished.seats if seat.won) == match.position.winners
    assert finished_matches() == [finished]


def test_a_signal_waits_for_the_commit(client, heard, commit):
    with commit():
        start(open_room(client))
        delivered()
        assert heard == []
    delivered()
    assert len(heard) == 1


def test_a_rollback_sends_nothing(client, heard, commit):
    code = open_room(client)
    with commit(), suppress(ZeroDivisionError), transaction.atomic():
        start(code)
        raise ZeroDivisionError
    delivered()
    assert heard == []


def test_of_two_workers_that_end_a_match_only_one_tells(client, heard, commit):
    match = start(open_room(client))
    players = frozenset({match.seated()[0].player})
    first, second = (decide(match, commands.Leave(), players, match.updated_at) for _ in range(2))
    with commit():
        store.append([first])
        with pytest.raises(store.Conflict):
            store.append([second])
    delivered()
    assert [(signal, told.ending) for signal, told in heard] == [(match_finished, "abandoned")]
    assert [each.number for each in finished_matches()] == [1]


def test_a_room_that_never_started_is_no_match(client, heard, commit):
    with commit():
        assert act(client, open_room(client), "leave").status_code == 200
    delivered()
    assert heard == finished_matches() == []


def test_a_slow_receiver_holds_up_no_table(client, connect, commit):
    release, returned = threading.Event(), []
    connect(lambda **kwargs: returned.append(release.wait(120)))
    try:
        with commit():
            match = start(open_room(client))
        with commit():
            play_out(match)
        assert (len(finished_matches()), returned) == (1, [])
    finally:
        release.set()
    delivered()
    assert returned == [True, True]


def test_a_failing_receiver_is_logged_and_the_next_still_hears(client, connect, commit, caplog):
    heard = []
    connect(lambda **kwargs: 1 / 0)
    connect(lambda signal, **kwargs: heard.append(signal))
    with commit():
        play_out(start(open_room(client)))
    delivered()
    assert heard == [match_started, match_finished]
    assert "ZeroDivisionError" in caplog.text


def test_finished_matches_pages_in_the_order_of_endings(client):
    matches = [start(open_room(client)) for _ in range(4)]
    ended = [matches[2], matches[0], matches[3]]
    for match in ended:
        act(client, match.header.code, "leave")

    first_page = finished_matches(limit=2)
    second_page = finished_matches(after=first_page[-1].number, limit=2)
    assert [each.id for each in first_page + second_page] == [m.header.public_id for m in ended]
    assert finished_matches(after=second_page[-1].number) == []
