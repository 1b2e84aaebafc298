"""A bot that fails or thinks for too long costs its own table a moment, and no other anything."""

import sys
import threading
import time

import pytest

from board_arcade import timing
from board_arcade.ludo.game import Ludo
from board_arcade.matches.commands import Resume
from board_arcade.matches.state import TableSettings
from board_arcade.storage import log, store
from tests.support.servers import wait_until
from tests.support.staging import Guest, awaits_choice, stage, stored
from tests.support.visiting import client_of, path_of, post_json

PATIENCE = 60


def bot_to_choose(guest):
    return stage("ludo", [guest], seats=2, until=lambda match: awaits_choice(match, seat=1))


def first_move_since(match):
    entries = log.entries_after(match.header.id, match.version)
    return next(entry.data["from"] for entry in entries if entry.kind == "move")


def raises(*args):
    raise ZeroDivisionError


def never_ends(*args):
    while True:
        pass


def dozes(*args):
    while True:
        time.sleep(0.01)


BAD_BOTS = {
    "raises": (raises, ZeroDivisionError),
    "exits": (lambda *args: sys.exit(), RuntimeError),
    "gives nothing": (lambda *args: None, AttributeError),
    "cheats": (lambda game, setup, state, level: state.moves[0]._replace(origin=99), ValueError),
    "never ends": (never_ends, TimeoutError),
    "dozes": (dozes, TimeoutError),
}


@pytest.mark.parametrize("path", ["socket", "poll", "continue"])
@pytest.mark.parametrize("how", BAD_BOTS)
def test_a_failing_bot_is_logged_and_a_legal_move_is_played(
    worker, monkeypatch, logged_faults, how, path
):
    bot, error = BAD_BOTS[how]
    monkeypatch.setattr(Ludo, "choose", bot)
    if error is TimeoutError:
        monkeypatch.setattr(timing, "BOT_TURN", 0.005)
        monkeypatch.setattr(timing, "BOT_LIMIT", 0.01)
    ana = Guest()
    match = bot_to_choose(ana)
    if path == "socket":
        assert worker.sit(match, ana).settle()["turn"] == 0
    else:
        assert post_json(client_of(ana), match, do=path).status_code == 200
    assert first_move_since(match) == match.position.moves[0].origin
    assert logged_faults() == [error]
    wait_until(lambda: "board-arcade-bot" not in [each.name for each in threading.enumerate()])


def test_other_tables_and_their_bots_play_while_one_bot_thinks(worker, monkeypatch):
    ana, ben, others_have_moved = Guest(), Guest(), threading.Event()
    slow, quick = bot_to_choose(ana), bot_to_choose(ben)
    choose, waits, has_begun = Ludo.choose, [], threading.Event()

    def choose_slowly_once(game, setup, state, level):
        if state == slow.position and not has_begun.is_set():
            has_begun.set()
            worker.loop.call_soon_threadsafe(lambda: later.send(**{"pass": signed}))
            waits.append(others_have_moved.wait(PATIENCE))
        return choose(game, setup, state, level)

    monkeypatch.setattr(Ludo, "choose", choose_slowly_once)
    monkeypatch.setattr(timing, "BOT_TURN", 0.005)
    later, signed = worker.connect(quick), worker.pass_for(quick, ben)
    later.hear = lambda state: state.get("after", 0) > quick.actions and others_have_moved.set()
    assert worker.sit(slow, ana).settle()["after"] > slow.actions
    assert waits == [True]


def test_a_player_who_returns_while_the_stand_in_thinks_keeps_the_choice(worker, monkeypatch):
    guests = [Guest(), Guest()]
    match = stage("ludo", guests, until=awaits_choice, table_settings=TableSettings(clock=0))
    choose = Ludo.choose

    def returns_meanwhile(*args):
        store.run(stored(match), Resume(), guests[0].players)
        return choose(*args)

    monkeypatch.setattr(Ludo, "choose", returns_meanwhile)
    ben = worker.sit(match, guests[1])
    worker.clock.advance(timing.GRACE + timing.HAND_OVER + timing.SWEEP)
    ben.send(do="hand_over", person=match.seats[0])
    worker.clock.advance(timing.SWEEP)
    kinds = [entry.kind for entry in log.entries_after(match.header.id, match.version)]
    assert kinds[-2:] == ["hand_over", "back"]
    assert ben.settle()["after"] == match.actions


def test_a_hint_that_takes_too_long_is_refused(worker, monkeypatch, logged_faults):
    monkeypatch.setattr(Ludo, "choose", never_ends)
    monkeypatch.setattr(timing, "BOT_TURN", 0.005)
    monkeypatch.setattr(timing, "BOT_LIMIT", 0.01)
    ana = Guest()
    answer = client_of(ana).post(path_of(stage("ludo", [ana], until=awaits_choice), "hint"))
    assert (answer.status_code, "no hint this time" in answer.text) == (409, True)
    assert logged_faults() == [TimeoutError]
