"""People who arrive, drop out or come back at awkward moments."""

from django.test import Client

from board_arcade.matches import commands
from board_arcade.storage import reading
from tests.support.deciding import Bench, header_for
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of


def test_a_friend_is_asked_to_wait_while_the_opener_sends_the_link():
    bench = Bench("ana")
    assert bench.tick(30, ana=15) == ["away"]
    assert "You can join and wait" in bench.view()["status"]


def test_a_join_whose_answer_was_lost_takes_one_seat(db):
    room = stage("ludo", [Guest("Ana")], solo=False, start=False)
    first, retry, stranger = Client(), Client(), Client()
    for client in (first, stranger):
        client.get(path_of(room))
    retry.cookies["csrftoken"] = first.cookies["csrftoken"].value
    for client in (first, retry, stranger):
        client.post(path_of(room, "act"), {"do": "join", "name": "Gran"})
    assert len(reading.load(room.header.code).seated()) == 3
    assert '"seats": [1]' in retry.get(path_of(room)).text


def test_a_rematch_waits_only_for_those_still_at_the_result():
    bench = Bench("ana", "ben", "cy").start()
    assert bench.tick(20, "ana", "ben", cy=15) == ["away"]
    bench.finish()
    assert bench.tick(60, "ana", "cy", ben=45) == ["away", "back"]
    for player in ("ana", "cy"):
        bench.do(player, commands.Rematch(header_for("snakes", number=2)))
    assert [person.player for person in bench.sequel.match.seated()] == ["ana", "cy"]
    assert bench.tick(200, "ben") == []


def test_a_new_seat_starts_without_the_old_ones_timeouts():
    bench = Bench("ana", "ben", seats=3).start()
    bench.join("wes")
    for _ in range(2):
        bench.play_until(lambda match: match.position.turn == 1)
        assert "timeout" in bench.tick(bench.now - bench.log[0].at + 31, "ana", "ben", "wes")
    bench.do("ana", commands.GiveSeat(bench.number("wes"), 1))
    bench.do("ana", commands.GiveSeat(bench.number("ben"), 2))
    assert not bench.match.is_bot_held(2)


def test_the_opener_alone_is_told_who_asks_for_a_seat(db):
    ana, ben = Guest("Ana"), Guest("Ben")
    match = stage("ludo", [ana, ben])
    Client().post(path_of(match, "act"), {"do": "join", "name": "Wes"})
    told = [
        "Wes asks for a seat." in client_of(each).get(path_of(match)).text for each in (ana, ben)
    ]
    assert told == [True, False]
