import time

import pytest
from django.core.management import call_command
from django.test import Client

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.commands import JoinPublic, StartNow
from board_arcade.models import Player, Standing, Table
from board_arcade.results import export, finished_matches
from board_arcade.storage import reading, store
from tests.support.deciding import seating
from tests.support.framing import JSON, Frame, act, config_in, open_room, register_site, voucher
from tests.support.hosting import FOUR, each_acts, let_pass, signed_in, users
from tests.support.listings import set_listing
from tests.support.visiting import press

pytestmark = pytest.mark.django_db


def ask(client, slug="ludo"):
    return client.post(f"/games/{slug}/play/", {"anyone": ""}, headers=JSON)


def tap(client, slug="ludo"):
    return ask(client, slug).json()["part"].split("/")[-3]


@pytest.fixture(autouse=True)
def time_stands_still(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


@pytest.fixture
def members():
    return [signed_in(user) for user in users("Ana", "Ben", "Cat", "Dan", "Eve")]


def test_strangers_share_a_table_that_starts_when_it_is_full(members):
    codes = [tap(client) for client in members]
    assert codes[:4] == [codes[0]] * 4 != [codes[4]] * 4
    assert seating(reading.load(codes[0])) == ["Ana", "Ben", "Cat", "Dan"]
    assert [reading.load(code).stage for code in codes[3:]] == ["seeding", "lobby"]


def test_the_lobby_shows_who_has_come_and_bots_fill_it_after_20_seconds(members, monkeypatch):
    code = tap(members[0])
    page = members[1].post("/games/ludo/play/", {"anyone": ""}, follow=True).text
    assert all(words in page for words in ("Ana", "Ben", "The game starts within <b>0:20"))
    let_pass(monkeypatch, 19)
    for client in members[:2]:
        act(client, code, "poll")
    assert reading.load(code).stage == "lobby"
    let_pass(monkeypatch, 1.01)
    act(members[0], code, "poll")
    assert seating(reading.load(code)) == ["Ana", "Ben", "bot", "bot"]
    assert tap(members[2]) != code


def test_it_starts_even_if_no_page_is_there_to_ask(client, monkeypatch):
    code = tap(client, FOUR)
    let_pass(monkeypatch, 20)
    call_command("arcade_due", verbosity=0)
    assert reading.load(code).stage == "playing"


def test_a_second_tap_leads_to_the_same_seat_even_once_the_match_has_started(members, monkeypatch):
    code = tap(members[0], FOUR)
    assert [tap(members[n], FOUR) for n in (0, 1, 1, 0)] == [code] * 4
    let_pass(monkeypatch, 60)
    assert tap(members[0], FOUR) != code


def test_the_longest_wait_comes_first_and_a_deserted_table_is_passed_over(members, monkeypatch):
    first = tap(members[0])
    let_pass(monkeypatch, 11)
    second = tap(members[1])
    assert second != first
    act(members[0], first, "poll")
    assert tap(members[2]) == first


def test_leaving_frees_the_seat_and_is_no_result(members):
    code = tap(members[0])
    tap(members[1])
    act(members[0], code, "leave")
    assert tap(members[2]) == code
    assert seating(reading.load(code)) == ["Cat", "Ben", "open", "open"]
    for client in members[1:3]:
        act(client, code, "leave")
    assert (reading.load(code).ending, finished_matches()) == ("abandoned", [])


@pytest.mark.parametrize(
    ("has_ratings", "is_guest", "rated"),
    [(True, False, True), (False, False, False), (True, True, False)],
)
def test_it_is_rated_if_all_are_accounts_and_ratings_are_on(has_ratings, is_guest, rated):
    set_listing(FOUR, has_ratings=has_ratings)
    ana, ben = users("Ana", "Ben")
    rival = Client() if is_guest else signed_in(ben)
    tap(signed_in(ana), FOUR)
    code = each_acts(tap(rival, FOUR))
    for path in ("", "part/"):
        page = rival.get(f"/tables/{code}/{path}").text
        assert ("not rated, because a player is not signed in" in page) == is_guest
    act(rival, code, "leave")
    assert (Table.objects.get().rated, reading.load(code).stage == "over") == (rated, rated)
    assert [each["rating"] for each in export(ana)["ratings"]] == [1105] * rated


def test_who_starts_is_drawn_by_lot(monkeypatch):
    turns = []
    for lot in (0, 1):
        monkeypatch.setattr("secrets.randbelow", lambda seats, lot=lot: lot % seats)
        tap(Client(), FOUR)
        turns.append(reading.load(tap(Client(), FOUR)).position.turn)
    assert turns == [0, 1]


def test_a_match_that_one_side_never_plays_is_called_off_and_says_so(members, monkeypatch):
    set_listing(FOUR, has_ratings=True)
    monkeypatch.setattr("secrets.randbelow", lambda seats: 0)
    tap(members[0], FOUR)
    code = tap(members[1], FOUR)
    let_pass(monkeypatch, 30)
    act(members[1], code, "poll")
    page = members[1].get(f"/tables/{code}/").text
    told = ("This game was called off.", "Ana did not play.", "No rating has", "Play with anyone")
    assert [words for words in told if words not in page] == []
    (result,) = finished_matches()
    assert (result.ending, result.rated, Standing.objects.count()) == ("abandoned", False, 0)


def test_someone_who_often_never_plays_waits_for_their_next_table(members, monkeypatch):
    set_listing(FOUR, has_ratings=True)
    dodger, rival = members[:2]
    for _ in range(3):
        tap(rival, FOUR)
        act(dodger, tap(dodger, FOUR), "leave")
        let_pass(monkeypatch, 61)
    assert ask(dodger).json()["refused"]["message"].endswith("with anyone in 9 minutes.")
    assert tap(rival)
    let_pass(monkeypatch, 540)
    assert tap(dodger)


def test_a_player_is_led_back_to_their_rated_match(members, monkeypatch):
    set_listing(FOUR, has_ratings=True)
    tap(members[0], FOUR)
    code = each_acts(tap(members[1], FOUR))
    let_pass(monkeypatch, 100)
    assert tap(members[0], FOUR) == code
    assert members[0].post("/games/ludo/play/", {"anyone": ""}).url == f"/tables/{code}/"
    assert "rated game of Four in a Row first" in ask(members[0]).json()["refused"]["message"]
    let_pass(monkeypatch, 60)
    assert tap(members[0], FOUR) != code


def test_each_site_and_listing_has_its_own_queue_and_rooms_are_left_alone(client):
    blog, shop = register_site(), register_site("shop")
    codes = [tap(client), tap(Client(), "parchis"), tap(Frame(blog)), tap(Frame(shop))]
    assert len({*codes, open_room(client, "ludo")}) == 5
    assert tap(Frame(blog, voucher(blog))) == codes[2]
    assert act(Client(), codes[0], "join").json()["refused"]["code"] == "seats_arranged"


@pytest.mark.parametrize(
    ("listing", "setting", "code"),
    [
        ({"has_public_tables": False}, {}, "no_public_games"),
        ({}, {"LIST_ROOMS": False}, "no_public_games"),
        ({"no_new_games": True}, {}, "no_new_games"),
        ({"needs_sign_in": True}, {}, "sign_in"),
        ({}, {"TABLES_PER_HOUR": 0}, "too_many_new_tables"),
    ],
)
def test_a_refusal_stores_nothing(client, settings, listing, setting, code):
    assert "Play with anyone" in client.get("/games/ludo/").text
    set_listing("ludo", **listing)
    settings.BOARD_ARCADE = setting
    assert ask(client).json()["refused"]["code"] == code
    assert (Table.objects.count(), Player.objects.count()) == (0, 0)
    assert ("Play with anyone" in client.get("/games/ludo/").text) == (not code.startswith("no_"))


def test_two_start_at_once_without_scripts_and_the_result_is_rated(members):
    set_listing("ludo", has_ratings=True)
    ana, ben, cat = members[:3]
    code = tap(ana)
    assert "Start now" not in ana.get(f"/tables/{code}/").text
    tap(ben)
    assert "Start now" not in cat.get(f"/tables/{code}/").text
    page = press(ana, ana.get(f"/tables/{code}/"), "start_now")
    assert "with 2 players and no bots. <strong>That game is rated." in page.text
    assert "Wait for more players" in page.text
    page = ben.get(f"/tables/{code}/")
    assert ("Ana" in config_in(page)["news"], page.text.count("data-ready")) == (True, 1)
    press(ben, page, "start_now")
    assert tap(cat) != code
    act(ana, code, "continue")
    act(ana, code, "seed", seed="")
    act(ben, each_acts(code), "leave")
    (result,) = finished_matches()
    assert (result.rated, [seat.name for seat in result.seats]) == (True, ["Ana", "Ben"])
    assert [ana.get(f"/tables/{code}/{x}/").status_code for x in ("replay", "record")] == [200, 200]


def test_the_lobby_says_what_starting_now_changes(members, client):
    set_listing("ludo", has_ratings=True, options={"teams": True})
    tap(members[0])
    page = client.get(f"/tables/{tap(client)}/").text
    assert "That game is not rated, because a player is not signed in." in page
    assert "It is played without: Teams." in page


def test_a_yes_and_a_newcomer_on_different_workers_take_turns(members):
    code, _ = map(tap, members[:2])
    act(members[0], code, "start_now")
    stale = reading.load(code)
    tap(members[2])
    match = store.run(stale, StartNow(), frozenset({stale.seated()[1].player}))
    assert (match.stage, seating(match)) == ("lobby", ["Ana", "Ben", "Cat", "open"])

    act(members[2], code, "start_now")
    with pytest.raises(Refused, match="already_started"):
        store.run(match, JoinPublic("d" * 32, "Dan", False), frozenset({"d" * 32}))
    assert seating(reading.load(code)) == ["Ana", "Ben", "Cat"]


def test_a_yes_from_someone_who_has_gone_starts_nothing(members, monkeypatch):
    code, _ = map(tap, members[:2])
    act(members[0], code, "start_now")
    let_pass(monkeypatch, 14)
    assert act(members[1], code, "start_now").json()["refused"]["code"] == "no_early_start"


def test_nobody_starts_early_into_a_second_rated_match(members):
    ana, ben, cat = members[:3]
    for slug in ("ludo", "four-in-a-row"):
        set_listing(slug, has_ratings=True)
    code, _ = tap(ana), tap(ben)
    act(ana, code, "start_now")
    assert tap(ana, "four-in-a-row") == tap(cat, "four-in-a-row")
    act(ben, code, "start_now")
    assert act(ana, code, "start_now").json()["refused"]["code"] == "in_rated_match"
    assert reading.load(code).stage == "lobby"


def test_a_table_that_waits_longer_for_a_late_arrival_can_still_be_joined(members, monkeypatch):
    ana, ben, cat = members[:3]
    code = tap(ana)
    act(ana, code, "continue")
    let_pass(monkeypatch, 19)
    tap(ben)
    let_pass(monkeypatch, 3)
    assert tap(cat) == code
