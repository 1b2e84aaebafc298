"""Play over plain HTTP, with and without a script."""

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import F

from board_arcade.matches.state import Ending, Stage
from board_arcade.players.models import Player
from board_arcade.storage import queries, reading, store
from board_arcade.storage.models import Lease, LogEntry, Table
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of, post_json, press

pytestmark = pytest.mark.django_db


def the_match():
    return reading.load(Table.objects.get().code)


def play_to_the_end(*clients):
    path = path_of(the_match())
    pages = {client: client.get(path) for client in clients}
    for turn in range(1000):
        client = clients[turn % len(clients)]
        page = pages[client] if len(clients) == 1 else client.get(path)
        if "ba-result" in page.text and the_match().stage is Stage.OVER:
            return page
        pages[client] = press(client, page, "move", "roll", "continue")
        assert pages[client].status_code == 200
    raise AssertionError("The game did not end.")


def test_plain_forms_play_a_whole_game_from_the_opening_position(monkeypatch):
    # Fixed dice, so that the game's length is too.
    monkeypatch.setattr("board_arcade.engine.dice.new_secret", lambda: bytes(32))
    monkeypatch.setattr("board_arcade.matches.state.Header.public_id", "fixed")
    client = client_of(enforce_csrf_checks=True)
    press(client, client.get("/games/snakes-and-ladders/"), "roll")
    assert the_match().actions == 1
    assert " win" in play_to_the_end(client).text
    assert the_match().ending is Ending.WON


def test_two_players_finish_a_game_of_ludo_with_plain_forms():
    guests = [Guest("Ana"), Guest("Ben")]
    stage("ludo", guests, seats=2, quick=True, until=lambda match: match.actions == 150)
    play_to_the_end(*(client_of(guest, enforce_csrf_checks=True) for guest in guests))
    assert the_match().ending is Ending.WON


def test_a_room_is_opened_joined_and_started_with_plain_forms():
    ana, ben, name = client_of(), client_of(enforce_csrf_checks=True), "<i>Ben</i> 🎲"
    lobby = ana.post("/games/ludo/play/", {"room": ""}, follow=True)
    invitation = ben.get(path_of(the_match()))
    refused = press(ben, invitation, "join", name="x" * 41)
    assert "The limit is 40 characters." in refused.text
    press(ben, refused, "join", name=name)
    press(ben, invitation, "join", name="Twice")
    board = press(ana, lobby, "start")
    assert "&lt;i&gt;Ben&lt;/i&gt; 🎲" in board.text
    assert name not in board.text
    assert (len(the_match().people), the_match().stage) == (2, Stage.SEEDING)


@pytest.mark.parametrize("verb", ["rematch", "leave"])
def test_giving_up_a_game_asks_first(verb):
    ana = Guest()
    match, client = stage("ludo", [ana], solo=verb == "rematch"), client_of(ana)
    question = press(client, client.get(path_of(match)), verb)
    assert " open>" in question.text
    assert the_match() == match
    client.post(path_of(match, "act"), {"do": verb, "confirmed": "on"})
    assert reading.load(match.header.code).ending is Ending.ABANDONED


@pytest.mark.parametrize(
    ("who", "fields", "status", "code"),
    [
        (0, {}, 400, "malformed"),
        (0, {"do": "roll", "after": "x"}, 400, "malformed"),
        (0, {"do": "roll", "after": 7}, 409, "stale"),
        (0, {"do": "move", "after": 0, "action": "move 1"}, 409, "roll_expected"),
        (1, {"do": "roll", "after": 0}, 409, "not_your_turn"),
        (2, {"do": "roll", "after": 0}, 403, "not_seated"),
    ],
)
def test_a_refusal_is_named_and_comes_with_the_state(who, fields, status, code):
    guests = [Guest(), Guest(), None]
    match, client = stage("ludo", guests[:2]), client_of(guests[who])
    answer = post_json(client, match, **fields)
    refused = answer.json()["refused"]
    assert (answer.status_code, refused["code"]) == (status, code)
    assert answer.json()["update"]["version"] == match.version
    page = client.post(path_of(match, "act"), fields)
    assert (page.status_code, refused["message"] in page.text) == (status, True)
    assert the_match() == match


def test_a_failed_write_is_a_refusal(monkeypatch):
    def fail(*args):
        raise OperationalError("disk full")

    ana = Guest()
    match = stage("ludo", [ana])
    monkeypatch.setattr(store, "append", fail)
    answer = post_json(client_of(ana), match, do="roll", after=0)
    assert (answer.status_code, answer.json()["refused"]["code"]) == (503, "unavailable")


def test_a_post_needs_its_csrf_token():
    ana = Guest()
    match, client = stage("ludo", [ana]), client_of(ana, enforce_csrf_checks=True)
    assert post_json(client, match, do="roll", after=0).status_code == 403
    assert the_match() == match


def test_a_players_polls_move_the_bots_and_bring_what_was_missed(settings):
    settings.BOARD_ARCADE = {"BOT_DELAY": 0}
    ana = Guest()
    match, client = stage("snakes-and-ladders", [ana]), client_of(ana)
    post_json(client, match, do="roll", after=0)
    for verb in ("poll", "continue"):
        post_json(client_of(), match, do=verb)
    assert the_match().actions == 1
    for _ in range(4):
        answer = post_json(client, match, do="poll", version=match.version, seen=0)
    update = answer.json()["update"]
    assert [play["seat"] for play in update["plays"]] == [0, 1, 2, 3]
    assert (update["after"], update["turn"], update["awaits"]) == (4, 0, "roll")


def test_a_player_whose_polls_stop_is_away_until_the_next():
    guests = [Guest(), Guest()]
    match = stage("ludo", guests)
    ana, ben = map(client_of, guests)
    for client in (ana, ben):
        post_json(client, match, do="poll")
    LogEntry.objects.update(at=F("at") - 60)
    Lease.objects.update(until=F("until") + 100)
    Lease.objects.filter(player=guests[1].player).update(until=0)
    post_json(ana, match, do="poll")
    assert "data-away" in ana.get(path_of(match, "part")).text
    post_json(ben, match, do="poll")
    assert "data-away" not in ana.get(path_of(match, "part")).text


@pytest.mark.parametrize("fields", [{"name": "x" * 41}, {"name": "\0"}, {"another": "on"}, {}])
def test_a_refused_newcomer_gets_no_session_and_no_player(client, fields):
    match = stage("ludo", [Guest()], solo=not fields, start=not fields)
    assert post_json(client, match, do="join", **fields).json()["refused"]
    assert (Session.objects.count(), Player.objects.count()) == (1, 1)


def test_a_rematch_counts_against_the_limit_on_unfinished_tables(monkeypatch):
    ana = Guest()
    ended = stage("snakes-and-ladders", [ana, Guest()], seats=2, until=is_over)
    stage("ludo", [ana])
    monkeypatch.setattr(queries, "OPEN_TABLES_PER_PLAYER", 1)
    refused = post_json(client_of(ana), ended, do="rematch").json()["refused"]
    assert refused["code"] == "too_many_open_tables"
