"""Who is on a result. tests/matches/test_placing.py has the rules for places."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from board_arcade.four.game import FourInARow
from board_arcade.four.rules import Drop
from board_arcade.hosting import Bot
from board_arcade.results import export, finished_matches, matches_of, read_signed_result
from board_arcade.signals import match_finished
from board_arcade.storage import reading
from tests.support.framing import act, open_room, play_out, start
from tests.support.hosting import beat, begun, code_of, do, figures, match_of, result_of, signed_in
from tests.support.manual import manual
from tests.support.staging import Account, is_over, stage

pytestmark = pytest.mark.django_db


def test_someone_who_leaves_a_room_stays_on_its_result(ana, ben):
    code = open_room(signed_in(ana))
    act(signed_in(ben), code, "join")
    start(code)
    act(signed_in(ben), code, "leave")
    play_out(reading.load(code))
    (result,) = finished_matches()
    *stayed, left = (result.seats[n] for n in (0, 2, 3, 1))
    assert (left.name, left.entrant, left.user, left.is_bot, left.quit) == (
        "Ben",
        ben,
        None,
        True,
        True,
    )
    assert left.place > max(each.place for each in stayed)
    assert figures(result, "bot_level") == [("",), ("",), ("normal",), ("normal",)]
    assert matches_of(ben) == [result]
    assert "Ben (" in Client().get(result.url).text


def test_someone_who_is_given_a_seat_has_the_match_too_and_is_not_its_entrant(ana, ben, cat):
    code = open_room(signed_in(ana))
    act(signed_in(ben), code, "join")
    start(code)
    act(signed_in(ben), code, "leave")
    act(signed_in(cat), code, "join")
    assert matches_of(cat) == []
    act(signed_in(ana), code, "give_seat", person=max(reading.load(code).people), seat=1)
    (result,) = matches_of(cat)
    assert figures(result, "name", "user", "entrant", "quit")[1] == ("Cat", cat, ben, True)


def test_the_manuals_examples_reward_those_who_stayed(ana, ben, monkeypatch):
    monkeypatch.setattr(FourInARow, "choose", lambda *args: Drop(6))
    table = begun(ana, ben)
    do(ana, table, "leave")
    for column in "123":
        do(ben, table, "continue")
        do(ben, table, "move", after=match_of(table).actions, action=f"drop {column}")
    do(ben, table, "continue")
    assert match_of(table).result.winners == (0,)

    blocks = re.findall(r"```python\n(.*?)```", manual("site-owners/results.md"), re.S)
    by_signal, by_page = (next(x for x in blocks if name in x) for name in ("award_", "claims"))
    signed = signed_in(ben).get(table.url + "result/").json()["signed"]
    names = {"request": SimpleNamespace(body=signed.encode()), "rewarded": []}
    exec(by_signal.replace("...", "rewarded.append(seat.user)") + by_page, names)
    match_finished.disconnect(names["award_points"])
    names["award_points"](result_of(table))
    assert (names["rewarded"], names["winners"]) == ([ben], [str(ben.pk)])


def test_leaving_a_lobby_is_not_quitting(ana, ben):
    code = open_room(signed_in(ana))
    for verb in ("join", "leave"):
        act(signed_in(ben), code, verb)
    play_out(start(code))
    assert not any(seat.quit or seat.entrant == ben for seat in finished_matches()[0].seats)
    assert matches_of(ben) == []


def test_a_game_with_scores_gives_them():
    match = stage("backgammon", [Account(), Account()], until=is_over)
    (result,) = finished_matches()
    assert figures(result, "place", "score") == list(
        zip(match.result.places, match.result.scores, strict=True)
    )


def test_the_signed_result_has_the_same_fields_and_reaches_whoever_resigned(ana, ben):
    result = beat(ana, ben, reference="final")
    answer = signed_in(ben).get(result.url + "result/").json()
    assert read_signed_result(answer["signed"]).items() >= answer["result"].items()
    assert (
        answer["result"].items()
        >= {"reference": "final", "rated": True, "url": "http://testserver" + result.url}.items()
    )
    assert answer["result"]["seats"][1] == {
        "seat": 1,
        "name": "Ben",
        "bot": True,
        "won": False,
        "user": None,
        "place": 2,
        "score": None,
        "bot_level": "",
        "quit": True,
        "entrant": str(ben.pk),
    }
    assert Client().get(result.url + "result/").status_code == 404


def test_a_resigned_match_can_be_replayed_and_downloaded(ana, ben):
    result = beat(ana, ben, listing="ludo")
    assert [Client().get(result.url + x).status_code for x in ("replay/", "record/", "proof/")] == [
        200
    ] * 3


def test_without_scripts_resigning_asks_first_and_then_shows_the_result(ana, ben):
    table, client = begun(ana, ben, rated=True), signed_in(ben)
    assert "Resign this game?" in client.post(table.url + "act/", {"do": "leave"}).text
    assert not result_of(table).ending
    page = client.post(table.url + "act/", {"do": "leave", "confirmed": "on"}, follow=True)
    assert "Ana wins!" in page.text


def test_each_bot_plays_at_its_own_level(ana, monkeypatch):
    # The id and the secret fix the dice. With other dice, a bot may never have a choice.
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    monkeypatch.setattr("board_arcade.engine.dice.new_secret", lambda: bytes(32))
    table = begun(Bot("easy"), Bot("hard"), ana, listing="ludo", options={"quick": True})
    game, levels = match_of(table).header.game, set()

    def choose(setup, state, level):
        levels.add((state.turn, level))
        return state.moves[0]

    monkeypatch.setattr(game, "choose", choose)
    play_out(reading.load(code_of(table)))
    assert levels == {(0, "easy"), (1, "hard")}


def test_a_moderator_can_blank_the_name_of_someone_who_has_left(ana, ben, moderator):
    result = beat(ana, ben)
    person = match_of(result).entrants[1]
    moderator.post(f"/admin/board_arcade/table/{int(result.id, 16)}/moderate/", {"blank": person})
    assert figures(result_of(result), "name") == [("Ana",), ("",)]
    assert export(ben)["leaderboards"]["name"] == ""
    # A random pass or token may spell a short name by chance.
    assert "Ben" not in re.sub(r"[\w-]{32,}", "", Client().get(result.url).text)
