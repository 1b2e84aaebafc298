import base64
import json

import pytest
from django.db import connection

from board_arcade.matches.commands import Roll
from board_arcade.storage import store
from tests.support.deciding import must_choose
from tests.support.sockets import fetch
from tests.support.staging import Guest, stage

SNAKES = "snakes-and-ladders"


def stored(match):
    return store.load(match.header.code)


def test_refusals_are_named_go_to_the_sender_alone_and_change_nothing(server, sit):
    guests = [Guest(), Guest()]
    match = stage("ludo", guests, until=must_choose)
    ana, ben, stranger, quiet = (sit(server, match, guest) for guest in (*guests, None, None))
    legal = {"do": "move", "after": match.actions, "from": match.position.moves[0].origin}
    for tab, message, code in [
        (ben, legal, "not_your_turn"),
        (stranger, legal, "not_seated"),
        (ana, {**legal, "from": 999}, "illegal_move"),
        (ana, {**legal, "after": match.actions - 1}, "stale"),
        (ana, {**legal, "from": None}, "malformed"),
        (ana, {**legal, "do": "roll"}, "move_expected"),
        (ben, {"do": "rename", "person": match.seats[0], "name": "x"}, "not_yours"),
        (ben, {"do": "rename", "person": match.seats[1], "name": "\ud800"}, "name_unprintable"),
    ]:
        assert tab.refusal(**message) == code
        assert tab.expect()["after"] == match.actions
    assert stored(match).position == match.position

    ana.send(**legal)
    quiet.expect(after=match.actions + 1)
    assert [each["code"] for each in quiet.messages if each["type"] == "refused"] == ["malformed"]


def test_nonsense_is_malformed_and_the_socket_lives_on(server, sit):
    guests = [Guest(), Guest()]
    tab = sit(server, stage(SNAKES, guests), guests[0])
    padded = json.dumps({"do": "roll", "after": 0, "padding": "x" * 3000})
    for frame in ("", "{", "null", "[]", "[" * 2000, '{"do": {}}', b"\xff"):
        tab.socket.send(frame)
        assert tab.expect("refused")["code"] == "malformed"
    tab.socket.send(padded)
    assert tab.expect("refused")["code"] == "too_large"
    tab.send(do="roll", after=0)
    assert tab.expect(after=1)["die"]["seat"] == 0


def test_rolls_sent_together_from_two_tabs_are_one_roll(server, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    first, second, _ = (sit(server, match, guest) for guest in (guests[0], *guests))
    for tab in (first, second, first, second):
        tab.send(do="roll", after=0)
    for tab in (first, second):
        tab.send(do="nothing")
        tab.expect("refused", code="malformed")
    codes = [each.get("code") for each in first.messages + second.messages]
    assert codes.count("stale") == 3
    assert stored(match).tallies[0].rolls == 1


@pytest.mark.parametrize(
    "failure", ["RAISE(ABORT, 'taken')", "abs(-9223372036854775808)"], ids=["conflict", "error"]
)
def test_nothing_is_pushed_unless_it_is_committed(server, sit, failure):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, ben = (sit(server, match, guest) for guest in guests)
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TRIGGER failing BEFORE INSERT ON board_arcade_logentry "
            f"WHEN NEW.table_id = {match.header.id} BEGIN SELECT {failure}; END"
        )
        try:
            assert ana.refusal(do="roll", after=0) == "unavailable"
            ben.settle()
        finally:
            cursor.execute("DROP TRIGGER failing")
    assert not any(each.get("after") for each in ana.messages + ben.messages)

    ana.send(do="roll", after=0)
    assert ben.expect(after=1)["die"]["face"] == stored(match).last_roll.face


def test_a_whole_game_is_pushed_in_order_and_no_push_holds_the_secret(server, sit):
    ana = Guest()
    match = stage(SNAKES, [ana], seats=2)
    watcher, player = sit(server, match), sit(server, match, ana)
    state = player.settle()
    while state["stage"] != "over":
        if state["awaits"]:
            player.send(do="roll", after=state["after"])
        state = player.expect()
    watcher.expect(stage="over")

    seen = [each["after"] for each in watcher.messages if each["type"] == "state"]
    assert seen == sorted(seen)
    assert set(seen) == set(range(stored(match).actions + 1))
    pushes, secret = json.dumps(player.messages + watcher.messages), match.header.secret
    assert secret.hex() not in pushes + server.output()
    assert base64.b64encode(secret).decode() not in pushes


def test_a_form_post_is_pushed_to_the_sockets(server, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    watcher = sit(server, match)
    fetch(server, f"/tables/{match.header.code}/act/", guests[0], do="roll", after=0)
    assert watcher.expect(after=1)["die"]["face"] == stored(match).last_roll.face


def test_a_worker_that_missed_a_change_catches_up_instead_of_refusing(server, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, ben = (sit(server, match, guest) for guest in guests)
    store.run(match, Roll(0), guests[0].players)
    ben.send(do="roll", after=1)
    assert ana.expect(after=2)["die"]["seat"] == 1
