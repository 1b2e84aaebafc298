import threading
from contextlib import suppress

import jwt
import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from board_arcade.results import finished_matches, read_signed_result
from board_arcade.signals import match_finished, match_started
from board_arcade.tables import commands, signals, store
from board_arcade.tables.decide import decide
from tests.support.framing import Frame, act, open_room, play_out, register_site, start, voucher
from tests.support.manual import defined_in

pytestmark = pytest.mark.django_db

verify = defined_in("embedding.md", "verify.py")["verify"]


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


def test_each_site_gets_a_signed_result_with_its_own_users_only(admin_client, admin_user):
    blog, shop = register_site("blog"), register_site("shop")
    ana, ben = Frame(blog, voucher(blog, name="Ana")), Frame(shop, voucher(shop, sub="7"))
    code = open_room(ana)
    for other in (ben, admin_client):
        act(other, code, "join")
    match = play_out(start(code))
    for_blog, for_shop, for_us = (
        each.get(f"/tables/{code}/result/").json() for each in (ana, ben, admin_client)
    )

    claims = verify(blog.secret, for_blog["signed"])
    assert for_blog["result"].items() <= claims.items()
    assert (claims["match"], claims["seats"][0]["name"]) == (match.header.public_id, "Ana")
    assert [seat["user"] for seat in claims["seats"]] == ["42", None, None, None]
    assert [seat["user"] for seat in for_shop["result"]["seats"]] == [None, "7", None, None]
    own = read_signed_result(for_us["signed"])
    assert [seat["user"] for seat in own["seats"]] == [None, None, str(admin_user.pk), None]
    assert [(seat.site, seat.site_user) for seat in finished_matches()[0].seats[:3]] == [
        ("blog", "42"),
        ("shop", "7"),
        ("", ""),
    ]

    with pytest.raises(jwt.InvalidTokenError):
        verify(blog.secret, for_shop["signed"])
    with pytest.raises(jwt.InvalidTokenError):
        read_signed_result(for_blog["signed"])
    assert Frame(blog, for_blog["signed"]).problem


def test_only_a_player_of_a_finished_match_gets_its_result(client):
    code = open_room(client)
    match, url = start(code), f"/tables/{code}/result/"
    assert client.get(url).status_code == 404
    play_out(match)
    assert (client.get(url).status_code, Client().get(url).status_code) == (200, 404)
