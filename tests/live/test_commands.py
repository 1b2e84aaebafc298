import base64
import json
import logging
import random

import pytest

from board_arcade.matches.commands import Roll
from board_arcade.matches.decide import decide
from board_arcade.models import Participant
from board_arcade.operations import moderating
from board_arcade.storage import store
from tests.support import junk
from tests.support.deciding import must_choose
from tests.support.staging import Guest, stage, stored
from tests.support.visiting import client_of, path_of

SNAKES = "snakes-and-ladders"


def test_refusals_are_named_go_to_the_sender_alone_and_change_nothing(worker):
    guests = [Guest(), Guest()]
    match = stage("ludo", guests, until=must_choose)
    ana, ben, stranger, quiet = (worker.sit(match, guest) for guest in (*guests, None, None))
    origin = match.position.moves[0].origin
    legal = {"do": "move", "after": match.actions, "action": f"move {origin}"}
    for tab, message, code in [
        (ben, legal, "not_your_turn"),
        (stranger, legal, "not_seated"),
        (ana, {**legal, "action": "move 999"}, "illegal_move"),
        (ana, {**legal, "after": match.actions - 1}, "stale"),
        (ana, {**legal, "action": None}, "malformed"),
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


def test_a_blanked_name_does_not_come_back_over_a_socket(worker):
    guest = Guest("Rudeword")
    stage(SNAKES, [guest, Guest()])
    person = Participant.objects.get(name="Rudeword")
    moderating.blank_name(person.table, person.number)
    guest.name = "Annie"
    match = stage(SNAKES, [guest, Guest()])
    tab = worker.sit(match, guest)
    assert tab.refusal(do="rename", person=match.seats[0], name="RUDEWORD") == "name_blanked"
    assert stored(match).names[match.seats[0]] == "Annie"


def test_nonsense_is_malformed_and_the_socket_lives_on(worker):
    guests = [Guest(), Guest()]
    tab = worker.sit(stage(SNAKES, guests), guests[0])
    padded = json.dumps({"do": "roll", "after": 0, "padding": "x" * 3000})
    for frame in ("", "{", "null", "[]", "[" * 2000, '{"do": {}}', b"\xff"):
        tab.send_frame(frame)
        assert tab.expect("refused")["code"] == "malformed"
    tab.send_frame(padded)
    assert tab.expect("refused")["code"] == "too_large"
    tab.send(do="roll", after=0)
    assert tab.expect(after=1)["die"]["seat"] == 0


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "playing"])
def test_arbitrary_messages_break_nothing_and_change_nothing(worker, start):
    chance, guests = random.Random(1), [Guest("Ana"), Guest("Ben")]
    match = stage("ludo", guests, start=start)
    ana, _, stranger = (worker.sit(match, guest) for guest in (*guests, None))
    before = stored(match)
    for _ in range(300):
        ana.send_frame(junk.frame(chance, junk.NEED_FIELDS))
        stranger.send_frame(junk.frame(chance, junk.VERBS))
    for tab in (ana, stranger):
        assert tab.close_code() is None
        assert sum(each["type"] == "refused" for each in tab.messages[tab.read :]) == 300
    assert stored(match).version == before.version


def test_rolls_sent_together_from_two_tabs_are_one_roll(worker):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    first, second, _ = (worker.sit(match, guest) for guest in (guests[0], *guests))
    for tab in (first, second, first, second):
        tab.send(do="roll", after=0)
    for tab in (first, second):
        tab.send(do="nothing")
        tab.expect("refused", code="malformed")
    codes = [each.get("code") for each in first.messages + second.messages]
    assert codes.count("stale") == 3
    assert stored(match).tallies[0].dice == 1


@pytest.mark.parametrize("failure", ["conflict", "error"])
def test_nothing_is_pushed_unless_it_is_committed(worker, failing, failure):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, ben = (worker.sit(match, guest) for guest in guests)
    with failing("INSERT ON board_arcade_logentry", failure):
        assert ana.refusal(do="roll", after=0) == "unavailable"
        ben.settle()
    assert not any(each.get("after") for each in ana.messages + ben.messages)

    ana.send(do="roll", after=0)
    assert ben.expect(after=1)["die"]["face"] == stored(match).last_roll.faces[0]


def test_a_whole_game_is_pushed_in_order_and_no_push_holds_the_secret(worker, caplog):
    caplog.set_level(logging.DEBUG, "board_arcade")
    ana = Guest()
    match = stage(SNAKES, [ana], seats=2)
    watcher, player = worker.sit(match), worker.sit(match, ana)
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
    assert secret.hex() not in pushes + caplog.text
    assert base64.b64encode(secret).decode() not in pushes


def test_a_form_post_is_pushed_to_the_sockets(worker):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    watcher = worker.sit(match)
    client_of(guests[0]).post(path_of(match, "act"), {"do": "roll", "after": 0})
    assert watcher.expect(after=1)["die"]["face"] == stored(match).last_roll.faces[0]


def test_a_worker_that_missed_a_change_catches_up_instead_of_refusing(worker, clock):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests)
    ana, ben = (worker.sit(match, guest) for guest in guests)
    # Unlike `store.run`, this tells no worker.
    store.append([decide(stored(match), Roll(0), guests[0].players, clock.time())])
    ben.send(do="roll", after=1)
    assert ana.expect(after=2)["die"]["seat"] == 1
