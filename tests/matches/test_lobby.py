import pytest

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.commands import (
    AddBot,
    Configure,
    GiveSeat,
    Join,
    Leave,
    Remove,
    RemoveBot,
    Rename,
    Sit,
    Start,
)
from board_arcade.matches.decide.seating import MAX_WATCHERS
from board_arcade.matches.state import Ending, Stage
from board_arcade.web.refusals import explain
from tests.support.deciding import Bench


def configure(seats=4, clock=30, listed=False, **options):
    return Configure(options, seats, clock, listed)


def test_friends_take_the_open_seats_of_a_private_room():
    room = Bench("ana", "ben")
    assert room.seats == ["ana", "ben", "open", "open"]
    assert (room.match.stage, room.opener, room.match.settings.listed) == (
        Stage.LOBBY,
        "ana",
        False,
    )


def test_opening_your_own_invite_gives_no_second_seat():
    assert Bench("ana", "ben").join("ana") == []


def test_players_pick_and_swap_seats():
    room = Bench("ana", "ben")
    room.do("ben", Sit(room.number("ben"), 2))
    assert room.seats == ["ana", "open", "ben", "open"]
    room.do("ben", Sit(room.number("ben"), 0))
    assert room.seats == ["ben", "open", "ana", "open"]
    assert room.do("ben", Sit(room.number("ben"), 0)) == []
    assert room.opener == "ana"


def test_the_opener_adds_and_removes_bots_and_empty_seats_become_bots():
    room = Bench("ana")
    room.do("ana", AddBot(1))
    room.do("ana", AddBot(3))
    room.join("ben")
    room.do("ana", RemoveBot(3))
    assert room.seats == ["ana", "bot", "ben", "open"]
    assert room.start().seats == ["ana", "bot", "ben", "bot"]


def test_a_removed_player_can_only_watch_until_given_a_seat():
    room = Bench("ana", "ben")
    room.do("ana", Remove(room.number("ben")))
    room.join("ben")
    assert room.seats == ["ana", "open", "open", "open"]
    assert room.refusal("ben", Sit(room.number("ben"), 1)) == "removed"
    room.do("ana", GiveSeat(room.number("ben"), 2))
    assert room.seats == ["ana", "open", "ben", "open"]


def test_options_change_until_the_start():
    room = Bench("ana", game="ludo")
    wanted = configure(3, clock=300, listed=True, board="parchis", quick=True)
    room.do("ana", wanted)
    assert room.match.setup.options.items() >= wanted.options.items()
    assert (len(room.seats), room.match.settings.clock, room.match.settings.listed) == (
        3,
        300,
        True,
    )
    assert room.do("ana", wanted) == []


def test_fewer_seats_move_people_up():
    room = Bench("ana", "ben")
    room.do("ben", Sit(room.number("ben"), 3))
    room.do("ana", configure(2))
    assert room.seats == ["ana", "ben"]


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        (configure(3, teams=True), "Teams need four or six players"),
        (configure(board="parchis", walls=True), "no walls option"),
        (configure(7), "2 to 6 players"),
        (configure(board="chess"), "cannot be 'chess'"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(wanted, reason):
    with pytest.raises(Refused) as caught:
        Bench("ana", game="ludo").do("ana", wanted)
    answer = explain(caught.value)
    assert answer["code"] == "impossible_options"
    assert reason in answer["message"]


@pytest.mark.parametrize(
    ("player", "command", "code"),
    [
        ("ben", lambda n: Start(), "not_opener"),
        ("ben", lambda n: configure(), "not_opener"),
        ("ben", lambda n: AddBot(2), "not_opener"),
        ("ben", lambda n: Remove(n("ana")), "not_opener"),
        ("ben", lambda n: GiveSeat(n("eve"), 2), "not_opener"),
        ("ben", lambda n: Sit(n("ana"), 2), "not_yours"),
        ("ben", lambda n: Rename(n("ana"), "x"), "not_yours"),
        ("ben", lambda n: Sit(999, 2), "no_such_person"),
        ("ben", lambda n: Sit(n("ben"), 3), "no_such_seat"),
        ("ben", lambda n: Sit(n("ben"), -1), "no_such_seat"),
        ("ben", lambda n: Join("ben", "", another=True), "no_free_seat"),
        ("eve", lambda n: Sit(n("eve"), 0), "seat_taken"),
        ("eve", lambda n: Join("eve", "", another=True), "not_seated"),
        ("zoe", lambda n: Leave(), "not_seated"),
        ("ana", lambda n: AddBot(1), "seat_taken"),
        ("ana", lambda n: GiveSeat(n("eve"), 1), "seat_taken"),
        ("ana", lambda n: GiveSeat(n("ben"), 2), "already_seated"),
        ("ana", lambda n: configure(2), "too_few_seats"),
        ("ana", lambda n: configure(clock=301), "bad_clock"),
    ],
)
def test_refusals_in_a_full_lobby(player, command, code):
    room = Bench("ana", "ben", "cat", "eve", seats=3)
    assert room.refusal(player, command(room.number)) == code


@pytest.mark.parametrize(
    "command",
    [
        lambda n: Start(),
        lambda n: configure(),
        lambda n: RemoveBot(2),
        lambda n: Sit(n("ana"), 2),
        lambda n: Remove(n("ben")),
        lambda n: Join("ana", "", another=True),
    ],
)
def test_seats_and_options_are_frozen_by_the_start(command):
    room = Bench("ana", "ben")
    room.do("ana", Start())
    assert room.refusal("ana", command(room.number)) == "already_started"
    assert room.start().finish().refusal("ana", command(room.number)) == "game_over"


def test_players_on_one_device_take_their_turns_and_leave_together():
    room = Bench("ana")
    room.join("ana", "kid", another=True)
    room.join("ben")
    room.start()
    assert room.roll("ana") == room.roll("ana") == ["roll"]
    assert room.match.position.turn == 2
    room.do("ana", Leave())
    assert (room.seats, room.opener) == (["bot", "bot", "ben", "bot"], "ben")


def test_one_player_of_a_device_can_be_dropped_and_added_again():
    room = Bench("ana", "ben")
    room.join("ben", "kid", another=True)
    room.do("ben", Remove(room.number("kid")))
    assert room.seats == ["ana", "ben", "open", "open"]
    room.join("ben", "gran", another=True)
    assert room.seats == ["ana", "ben", "gran", "open"]


def test_an_absent_opener_keeps_the_role_for_five_minutes():
    room = Bench("ana", "ben", "cat")
    assert room.tick(25, "ben", "cat", ana=20) == ["away"]
    assert room.tick(319, "ben", "cat") == []
    assert room.tick(320, "ben", "cat") == ["opener"]
    room.tick(400, "ana", "ben", "cat")
    assert (room.opener, room.seats[0]) == ("ben", "ana")


def test_an_opener_who_returns_in_time_keeps_the_role():
    room = Bench("ana", "ben")
    room.tick(25, "ben", ana=20)
    room.tick(319, "ana", "ben")
    room.tick(1000, "ana", "ben")
    assert room.opener == "ana"


def test_a_leaving_opener_hands_over_to_somebody_present():
    room = Bench("ana", "ben", "cat")
    room.tick(30, "ana", "cat")
    room.do("ana", Leave())
    assert (room.opener, room.seats[0]) == ("cat", "open")


def test_the_last_player_to_leave_ends_the_table():
    room = Bench("ana")
    room.do("ana", Leave())
    assert room.match.ending is Ending.ABANDONED
    assert room.refusal("ben", Join("ben", "")) == "game_over"


def test_a_latecomer_watches_until_given_a_bots_seat():
    room = Bench("ana").start()
    room.join("eve")
    assert room.match.watchers() == [room.person("eve")]
    room.roll("ana")
    room.do("ana", GiveSeat(room.number("eve"), 1))
    assert room.roll("eve") == ["roll"]


def test_a_seat_that_a_bot_holds_for_an_absentee_can_be_given_away():
    room = Bench("ana", "ben", "eve", seats=2).start()
    room.tick(20, "ana", "eve")
    assert room.refusal("ana", GiveSeat(room.number("eve"), 1)) == "seat_taken"
    room.hand_over("ben", by="ana", at=20).do("ana", GiveSeat(room.number("eve"), 1))
    room.tick(51, "ana", "ben", "eve")
    assert (room.seats, room.match.watchers()) == (["ana", "eve"], [room.person("ben")])


def test_an_absent_watcher_makes_way_in_a_full_gallery():
    watchers = [f"w{number}" for number in range(MAX_WATCHERS)]
    room = Bench("ana", "ben", *watchers, seats=2)
    assert room.refusal("eve", Join("eve", "")) == "too_many_watchers"
    room.tick(30, "ana", "ben", *watchers[1:])
    room.join("eve")
    assert [person.player for person in room.match.watchers()] == [*watchers[1:], "eve"]


def test_nobody_joins_a_solo_match():
    assert Bench("ana", solo=True).refusal("ben", Join("ben", "")) == "not_a_room"
