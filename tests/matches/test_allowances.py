"""Whoever floods a room's log uses up their own share, and nobody else's."""

from contextlib import suppress

import pytest
from django.test import Client

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import allowances
from board_arcade.matches.commands import Join, Leave, React, Remove, Rename, SetPace, Sit
from board_arcade.web import rate_limits
from tests.support.deciding import T0, Bench
from tests.support.staging import Guest, stage
from tests.support.visiting import post_json


def own(room, player):
    return room.match.people_of({player})[-1].number


FLOODS = {
    "renaming": lambda room, n: [Rename(own(room, "eve"), str(n))],
    "swapping": lambda room, n: [Sit(own(room, "eve"), 2 + n % 2)],
    "rejoining": lambda room, n: [Leave(), Join("eve", "eve")],
    "adding": lambda room, n: [Join("eve", "kit", True), Remove(room.match.version + 1)],
    "reacting": lambda room, n: [React("hello")],
}


def flood(room, commands_for):
    for n in range(3000):
        for command in commands_for(room, n):
            room.do("eve", command, at=room.now - T0 + 2)


def start_and_play(room):
    for person in room.match.people.values():
        if person.player.startswith("eve"):
            room.do("ana", Remove(person.number))
    room.start()
    assert "roll" in room.roll(room.match.person_in(0).player)


@pytest.mark.parametrize("how", FLOODS)
def test_the_limit_falls_on_the_guest_who_floods(how):
    room = Bench("ana", "eve")
    with pytest.raises(Refused, match="too_many_own_changes"):
        flood(room, FLOODS[how])
    assert room.match.version < 220
    assert room.join("ben") == ["join", "seat"]
    assert room.do("ben", Rename(room.number("ben"), "Ben")) == ["rename"]
    start_and_play(room)


def test_connecting_and_disconnecting_cannot_grow_the_log_for_ever():
    room = Bench("ana", "eve")
    for minute in range(1, 300):
        room.tick(60 * minute, "ana")
        room.tick(60 * minute + 1, "ana", "eve")
    assert 300 < room.match.version < 420
    room.join("ben")
    assert room.tick(10**5, "ana") == ["away"]
    assert room.person("ben").is_away


def exhaust_guests(room, numbers):
    for number in numbers:
        guest = f"eve{number}"
        with suppress(Refused):
            while True:
                room.join(guest)
                room.do(guest, Leave())


def test_fresh_guests_leave_room_for_a_friend_and_never_stop_the_opener():
    room = Bench("ana")
    exhaust_guests(room, range(200))
    assert room.join("ben") == ["join", "seat"]
    exhaust_guests(room, range(200, 1000))
    assert room.match.version < allowances.OPENER_ONLY_AT + 5
    assert room.refusal("cat", Join("cat", "")) == "too_many_changes"
    assert room.do("ana", SetPace("fast")) == ["pace"]
    start_and_play(room)


def test_a_full_table_takes_nothing_more_but_is_still_played(monkeypatch):
    room = Bench("ana", "ben", "eve")
    monkeypatch.setattr(allowances, "FULL_AT", room.match.version)
    assert room.refusal("ana", SetPace("fast")) == "too_many_changes"
    start_and_play(room)
    assert room.tick(20, "ana") == []
    assert room.tick(100, "ana") == ["timeout", "roll"]
    assert "leave" in room.do("ben", Leave())


def test_thousands_of_reactions_cost_nobody_anything_else():
    room = Bench("ana", "ben", "eve").start()
    for second in range(0, 3000, 2):
        for player in ("ana", "ben"):
            room.do(player, React("nice"), at=second)
    with pytest.raises(Refused, match="too_many_reactions"):
        flood(room, FLOODS["reacting"])
    assert room.do("ben", React("nice")) == ["react"]
    assert room.do("ben", Rename(room.number("ben"), "Ben")) == ["rename"]
    assert room.join("wes") == ["join"]


def test_a_busy_table_counts_newcomers_by_their_network(db, monkeypatch):
    monkeypatch.setattr(rate_limits, "NEWCOMERS_PER_HOUR", 1)
    match = stage("ludo", [Guest()], solo=False, start=False)

    def join(address):
        refused = post_json(Client(REMOTE_ADDR=address), match, do="join").json()["refused"]
        return refused and refused["code"]

    assert [join("10.0.0.1"), join("10.0.0.1")] == [None, None]
    monkeypatch.setattr(allowances, "BUSY_AT", 0)
    assert [join("10.0.0.1"), join("10.0.0.1"), join("10.0.0.2")] == [None, "too_many_joins", None]
