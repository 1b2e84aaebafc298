import re

import pytest
import segno
from django.contrib.sessions.models import Session

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands
from board_arcade.models import Participant, Player, SeatCode
from board_arcade.operations.tidying import tidy
from board_arcade.storage import store
from tests.support.framing import Frame, config_in, open_room, register_site, seats_of
from tests.support.hosting import begun, code_of, let_pass, signed_in, users
from tests.support.seat_codes import ask, code_for, take
from tests.support.staging import (
    Account,
    Guest,
    awaits_roll,
    is_one_roll_from_winning,
    stage,
    stored,
)
from tests.support.visiting import client_of, path_of, post_json, press

pytestmark = pytest.mark.django_db

SPENT = "That code has been used or has expired."


@pytest.fixture
def ana():
    return Guest("Ana")


@pytest.fixture
def match(ana):
    return stage("ludo", [ana, Guest("Bo")], until=awaits_roll)


def drawn(link):
    return re.search(r'stroke="#000" d="[^"]+"', segno.make_qr(link).svg_inline())[0]


def test_the_lobby_shows_its_link_as_a_qr_code(ana):
    room = stage("ludo", [ana], solo=False, start=False)
    assert drawn(f"http://testserver{path_of(room)}") in client_of(ana).get(path_of(room)).text
    too_long = {"X-Arcade-Invite": "https://blog.example/" + "x" * 5000}
    assert "ba-qr" not in client_of(ana).get(path_of(room, "part"), headers=too_long).text


@pytest.mark.parametrize("kind", [Guest, Account])
def test_a_typed_code_moves_that_seat_and_nothing_else(kind, client):
    ana = kind("Ana")
    match, other = (stage("ludo", [ana, Guest("Bo")], until=awaits_roll) for _ in range(2))
    old, table = client_of(ana), match.header.code
    assert ("will leave your account" in ask(old, table).text) is (kind is Account)
    page = client.get("/join/", {"code": f" {code_for(old, table).lower()} "}, follow=True)
    assert stored(match) == match
    assert not client.cookies.get("sessionid")

    page = press(client, page, "take_seat")
    assert config_in(page)["seats"] == [0]
    assert stored(match).names[match.seats[0]] == "Ana"
    assert stored(match).departures == {}
    assert not page.wsgi_request.user.is_authenticated
    assert [row.table.code for row in client.get("/").context["unfinished"]] == [table]
    assert seats_of(client, other.header.code) == []

    assert post_json(old, match, do="roll", after=match.actions).status_code == 403
    assert post_json(client, match, do="roll", after=match.actions).status_code == 200
    left = config_in(old.get(path_of(match, "part"), {"held": match.seats[0]}))
    assert (left["seats"], left["lost"]) == ([], "Your seat has moved to another device.")
    assert [row.table.code for row in old.get("/").context["unfinished"]] == [other.header.code]


def test_a_code_works_once_even_after_the_seat_has_come_back(ana, match):
    old, new, late, table = client_of(ana), client_of(), client_of(), match.header.code
    code = code_for(old, table)
    assert take(new, table, code) is None
    assert take(late, table, code) == "seat_code_spent"
    assert SPENT in late.get(f"/tables/{code}/", follow=True).text
    assert table not in late.get(f"/tables/{code}/", follow=True).text
    assert take(old, table, code_for(new, table)) is None
    assert take(new, table, code) == "seat_code_spent"
    assert seats_of(old, table) == [0]


def test_of_two_devices_that_race_the_second_is_refused(ana, match):
    first, second = Guest(), Guest()
    store.run(match, commands.MoveSeat(match.seats[0], ana.player, first.player), first.players)
    with pytest.raises(Refused, match="seat_code_spent"):
        store.run(
            match, commands.MoveSeat(match.seats[0], ana.player, second.player), second.players
        )


def test_a_code_expires_is_replaced_and_is_tidied_away(ana, match, client, monkeypatch):
    table = match.header.code
    replaced, code = (code_for(client_of(ana), table) for _ in range(2))
    stored_before = Player.objects.count(), Session.objects.count()
    assert take(client, table, replaced) == "seat_code_spent"
    assert take(client, stage("ludo", [ana]).header.code, code) == "seat_code_spent"
    let_pass(monkeypatch, 301)
    assert take(client, table, code) == "seat_code_spent"
    assert (Player.objects.count(), Session.objects.count()) == stored_before
    let_pass(monkeypatch, 24 * 60 * 60)
    tidy()
    assert not SeatCode.objects.exists()


def test_a_result_never_changes_hands(ana, client):
    match = stage("snakes-and-ladders", [ana, Guest()], until=is_one_roll_from_winning)
    old, table, late = client_of(ana), match.header.code, Guest()
    code = code_for(old, table)
    post_json(old, match, do="roll", after=match.actions)
    assert take(client, table, code) == "seat_code_spent"
    assert ask(old, table).json()["refused"]["code"] == "game_over"
    with pytest.raises(Refused, match="game_over"):
        store.run(match, commands.MoveSeat(match.seats[0], ana.player, late.player), late.players)


def test_only_its_player_gets_a_seats_code(ana, match, client):
    assert ask(client, match.header.code).status_code == 403
    assert ask(client_of(ana), match.header.code, seat=1).status_code == 403


def test_the_host_is_asked_whether_the_new_device_may_play(ana, match, client, settings):
    code = code_for(client_of(ana), match.header.code)
    settings.BOARD_ARCADE = {"REQUIRE_SIGN_IN": True}
    assert take(client, match.header.code, code) == "sign_in"
    assert take(client_of(Account()), match.header.code, code) is None


def test_a_watcher_who_takes_a_seat_stops_waiting_for_one(ana, match, client):
    post_json(client, match, do="join", name="Ana's tablet")
    take(client, match.header.code, code_for(client_of(ana), match.header.code))
    assert stored(match).watchers() == []
    assert sorted(Participant.objects.values_list("name", flat=True)) == ["Ana", "Bo"]


def test_a_reserved_seat_stays_with_its_account():
    ana, bo = users("Ana", "Bo")
    table = code_of(begun(ana, bo, rated=True))
    html = ask(signed_in(ana), table).json()["html"]
    assert "sign in there" in html
    assert drawn(f"http://testserver/tables/{table}/") in html
    assert not SeatCode.objects.exists()


def test_between_frames_the_link_leads_to_the_framing_page():
    site = register_site()
    old, new = Frame(site), Frame(site)
    table, start = open_room(old), "https://blog.example/play#arcade=snakes-and-ladders:"
    html = ask(old, table, **{"X-Arcade-Invite": start}).json()["html"]
    code = SeatCode.objects.get().code
    assert drawn(start + code) in html
    page = new.get(f"/tables/{code}/part/", follow=True)
    assert "Play on this device" in new.get(config_in(page)["urls"]["part"]).text
    assert take(new, table, code) is None
    assert (seats_of(old, table), seats_of(new, table)) == ([], [0])
    assert old.get(f"/tables/{code}/part/").status_code == 404
