"""The rematch of a public table."""

import time

import pytest
from django.test import Client

from board_arcade import timing
from board_arcade.matches import rematches
from board_arcade.models import Standing, Table
from board_arcade.storage import presence, reading
from tests.support.deciding import seating
from tests.support.framing import JSON, Frame, act, register_site, voucher
from tests.support.hosting import FOUR, begun, connect_four, each_acts, let_pass, signed_in, users
from tests.support.listings import set_listing
from tests.support.staging import finish
from tests.support.visiting import press

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"


@pytest.fixture(autouse=True)
def rated_listings_and_a_still_clock(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    for slug in (FOUR, SNAKES):
        set_listing(slug, has_ratings=True)


@pytest.fixture
def accounts():
    return users("Ana", "Ben", "Cat", "Dan")


@pytest.fixture
def members(accounts):
    return [signed_in(user) for user in accounts]


def tap(client, slug=FOUR):
    answer = client.post(f"/games/{slug}/play/", {"anyone": ""}, headers=JSON)
    return answer.json()["part"].split("/")[-3]


def played(*clients, slug=FOUR):
    return finish([tap(client, slug) for client in clients][-1])


def accept(code, *clients):
    """The rematch, if it has opened."""
    for client in clients:
        assert act(client, code, "rematch").json()["refused"] is None
    sequel = reading.load(code).sequel
    return reading.load(sequel) if sequel else None


def refusal(client, code, verb="rematch"):
    return act(client, code, verb).json()["refused"]["code"]


def page(client, code):
    return client.get(f"/tables/{code}/").text


def offered(code):
    match = reading.load(code)
    return [rematches.is_offered(match, frozenset({each.player})) for each in match.seated()]


def test_it_is_another_rated_public_table_of_the_same_people_counted_once(members):
    ana, ben, cat, _ = members
    code = played(ana, ben)
    before = reading.load(code)
    assert offered(code) == [True, True]
    assert not rematches.is_offered(before, frozenset())
    assert accept(code, ana, ana) is None
    assert "The game is rated if every seat has a signed-in player." in page(ben, code)
    sequel = accept(code, ben, ben, ana)
    assert (seating(sequel), sequel.opener, sequel.rated) == (["Ana", "Ben"], None, True)
    assert (sequel.header.arrangement, sequel.settings.clock) == ("public", 30)
    assert sequel.position.turn == 1 - before.settings.first_turn
    assert Table.objects.count() == 2

    assert tap(ana) == sequel.header.code != tap(cat)
    assert refusal(cat, sequel.header.code, "join") == "seats_arranged"
    finish(sequel.header.code)
    assert "After 2 games:" in page(ana, sequel.header.code)
    assert [each.played for each in Standing.objects.all()] == [2, 2]
    assert accept(sequel.header.code, ana, ben).position.turn == before.settings.first_turn


def test_it_works_without_scripts(members):
    ana, ben = members[:2]
    code = played(ana, ben)
    waiting = ana.post(f"/tables/{code}/act/", {"do": "rematch"}, follow=True)
    arrived = press(ben, ben.get(f"/tables/{code}/"), "rematch")
    there = f"/tables/{reading.load(code).sequel}/"
    assert arrived.request["PATH_INFO"] == there
    assert press(ana, waiting, "continue").request["PATH_INFO"] == there


def test_it_is_rated_by_who_is_signed_in_now(members, accounts):
    ana, guest = members[0], Client()
    code = played(ana, guest)
    accept(code, guest)
    assert "The rematch is not rated." in page(ana, code)
    sequel = accept(code, ana)
    assert not sequel.rated
    code = finish(sequel.header.code)
    guest.force_login(accounts[1])
    assert accept(code, ana, guest).rated


@pytest.mark.parametrize("at_first", [True, False])
def test_it_is_rated_only_if_ratings_were_on_for_every_yes(members, at_first):
    code = played(*members[:2])
    set_listing(FOUR, has_ratings=at_first)
    accept(code, members[0])
    set_listing(FOUR, has_ratings=not at_first)
    assert not accept(code, members[1]).rated


def test_someone_who_is_turned_down_is_told_and_gets_no_bot(members):
    ana, ben = members[:2]
    code = played(ana, ben)
    accept(code, ana)
    act(ben, code, "decline")
    told = page(ana, code)
    assert "Nobody else wants a rematch this time." in told
    assert ("Play with anyone" in told, "Go on with bots" in told) == (True, False)
    act(ana, code, "rematch_with_bots")
    assert accept(code) is None
    assert accept(code, ben)


def test_a_rival_who_has_gone_is_not_waited_for(members, monkeypatch):
    ana, ben = members[:2]
    code = played(ana, ben)
    let_pass(monkeypatch, 11)
    act(ana, code, "poll")
    assert offered(code)[0] is False
    assert accept(code, ana) is None
    assert "Nobody else is here for a rematch." in page(ana, code)


def go_away(code, user, client, monkeypatch):
    let_pass(monkeypatch, 11)


def close_the_tab(code, user, client, monkeypatch):
    match = reading.load(code)
    presence.arrive(match.header.id, [match.seated()[0].player], "worker", timing.GRACE)


def look_for_anyone(code, user, client, monkeypatch):
    tap(client, SNAKES)


def begin_a_rated_match(code, user, client, monkeypatch):
    begun(user, *users("Eve"), rated=True)


def delete_the_account(code, user, client, monkeypatch):
    user.delete()


@pytest.mark.parametrize(
    "move_on", [go_away, close_the_tab, look_for_anyone, begin_a_rated_match, delete_the_account]
)
def test_nobody_is_taken_along_after_moving_on(members, accounts, monkeypatch, move_on):
    ana, ben = members[:2]
    code = played(ana, ben)
    accept(code, ana)
    move_on(code, accounts[0], ana, monkeypatch)
    assert accept(code, ben) is None
    match = reading.load(code)
    assert match.accepted == (match.seats[1],)


def test_an_open_socket_keeps_a_yes(members, monkeypatch):
    code = played(*members[:2])
    accept(code, members[0])
    match = reading.load(code)
    presence.arrive(match.header.id, [match.seated()[0].player], "worker", timing.SOCKET_LEASE)
    let_pass(monkeypatch, timing.HEARTBEAT + 1)
    assert accept(code, members[1])


def test_of_four_those_who_want_to_go_on_with_bots_and_no_seat_is_kept(members):
    ana, ben, cat, dan = members
    code = played(*members, slug=SNAKES)
    accept(code, ana)
    act(cat, code, "decline")
    assert "Go on with bots" not in page(ana, code)
    assert accept(code, ben) is None
    assert refusal(ben, code, "rematch_with_bots") == "not_proposer"
    press(ana, ana.get(f"/tables/{code}/"), "rematch_with_bots")
    sequel = accept(code)
    assert (seating(sequel), sequel.rated) == (["Ana", "Ben", "bot", "bot"], False)
    assert refusal(dan, sequel.header.code, "join") == "seats_arranged"


def test_no_rematch_follows_bots_alone_a_resignation_or_a_call_off(members, monkeypatch):
    ana, ben, cat, dan = members
    called_off = [tap(ana), tap(ben)][1]
    act(ben, called_off, "leave")
    resigned = each_acts([tap(cat), tap(dan)][1])
    act(dan, resigned, "leave")
    alone = tap(ben, SNAKES)
    let_pass(monkeypatch, 21)
    act(ben, alone, "poll")
    for client, code in ((ana, called_off), (cat, resigned), (ben, finish(alone))):
        assert (offered(code), refusal(client, code)) == ([False], "no_rematch")


def test_a_reserved_table_has_none(accounts, members):
    connect_four(begun(*accounts[:2]), *accounts[:2])
    code = Table.objects.get().code
    assert (offered(code), refusal(members[0], code)) == ([False, False], "seats_arranged")


def nobody(request, listing):
    return False


@pytest.mark.parametrize(
    ("listing", "setting", "reason"),
    [
        ({"has_public_tables": False}, {}, "no_public_games"),
        ({"no_new_games": True}, {}, "no_new_games"),
        ({"needs_sign_in": True}, {}, "sign_in"),
        ({}, {"REQUIRE_SIGN_IN": True}, "sign_in"),
        ({}, {"MAY_PLAY": f"{__name__}.nobody"}, "not_allowed"),
    ],
)
def test_it_asks_what_a_new_table_would(client, settings, listing, setting, reason):
    code = played(client, Client())
    set_listing(FOUR, **listing)
    settings.BOARD_ARCADE = setting
    assert (refusal(client, code), reading.load(code).accepted) == (reason, ())


def test_a_running_rated_match_and_the_wait_after_call_offs_come_first(members, monkeypatch):
    ana, ben, cat, _ = members
    code = played(ana, ben)
    for _ in range(3):
        tap(cat)
        elsewhere = tap(ana)
        assert refusal(ana, code) == "in_rated_match"
        act(ana, elsewhere, "leave")
        let_pass(monkeypatch, 61)
    assert refusal(ana, code) == "too_many_called_off"


def test_a_sites_rematch_stays_with_its_visitors(client):
    site = register_site()
    frames = [Frame(site, voucher(site, sub=subject)) for subject in "12"]
    sequel = accept(played(*frames), *frames)
    assert (sequel.header.site, sequel.rated) == ("blog", True)

    code = played(client, Client())
    Table.objects.filter(code=code).update(site="blog")
    assert refusal(client, code) == "no_rematch"
