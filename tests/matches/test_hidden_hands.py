"""Who sees which hand, and what the pace of a table with secrets gives away."""

import re

import pytest

from board_arcade.display.match_view import Known, view_for
from board_arcade.engine import dice
from board_arcade.matches import bots, commands, deadlines
from tests.support.deciding import Bench
from tests.support.dominoes import TWO_HANDS, cards, dealt
from tests.support.following import Follower

NO_SIX = "5-4 5-3 4-3 3-3 2-2 1-0 0-0"


def table(*actions, hands=TWO_HANDS, shared=False, seats=2, **terms):
    bench = Bench("ana", game="dominoes", seats=seats, **terms)
    bench.join(*(("ana", "bo", True) if shared else ("bo",)))
    bench.start()
    bench.match = dealt(bench.match, cards(*hands, stock="1-1 6-1"), *actions).match
    return bench


def tiles_in(view):
    found = re.findall(r"(?:tile-|\bt)([0-6])([0-6])\b|\b([0-6])[-\N{EN DASH}]([0-6])\b", str(view))
    return {"-".join(sorted("".join(each), reverse=True)) for each in found}


def test_each_seat_sees_its_own_hand_and_a_spectator_none():
    bench = table("play 6-6")
    assert tiles_in(bench.view("ana")) == {*TWO_HANDS[0].split()}
    assert tiles_in(bench.view("bo")) == {"6-6", *TWO_HANDS[1].split()}
    assert tiles_in(bench.view()) == {"6-6"}


def test_only_the_seat_that_draws_reads_which_tile_came_and_not_before_it_has():
    bench = table("play 6-6", hands=(TWO_HANDS[0], NO_SIX))
    assert "1-1" not in tiles_in(bench.view("bo"))
    bench.do("bo", commands.Move(2, "draw"))
    assert bench.view("bo")["log"][-1]["text"].endswith("drew 1\N{EN DASH}1.")
    assert bench.view("ana")["log"][-1]["text"].endswith("drew a tile.")


@pytest.mark.parametrize("clock", [30, 86_400])
def test_a_lone_move_waits_for_its_player_with_the_same_clock_as_a_choice(clock):
    choosing = table("play 6-6", clock=clock)
    drawing = table("play 6-6", hands=(TWO_HANDS[0], NO_SIX), clock=clock)
    assert deadlines.automatic_at(drawing.match) is None
    assert drawing.view("ana") == choosing.view("ana")
    assert drawing.view()["clock"]


def test_a_bot_with_a_lone_move_is_asked_and_held_back_like_one_with_a_choice(settings):
    settings.BOARD_ARCADE = {"BOT_DELAY": 0.8}
    bench = table(hands=(NO_SIX, "6-5 6-4 5-5 4-4 3-1 2-0 2-1", "6-6"), seats=3)
    assert (bench.match.position.turn, len(bench.match.offered)) == (2, 1)
    assert bots.must_choose(bench.match, frozenset({"ana"}), bench.now + 9)
    assert bots.least_thought(bench.match) == 0.15


def test_a_refusal_is_the_same_whoever_holds_the_tile():
    bench = table("play 6-6")
    tiles = ("6-5", "6-1", "5-4")
    assert {bench.refusal("bo", commands.Move(2, f"play {x} left")) for x in tiles} == {
        "illegal_action"
    }
    assert {bench.refusal("ana", commands.Move(2, f"play {x} left")) for x in tiles} == {
        "not_your_turn"
    }


def test_a_room_deals_by_itself_from_the_secret_and_the_seeds_and_nobody_can_name_a_deal():
    bench = Bench("ana", "bo", game="dominoes", seats=2)
    bench.do("ana", commands.Seed("a" * 32))
    bench.start()
    assert bench.refusal("ana", commands.Move(0, " ".join(["deal", *cards()]))) == "deal_expected"
    assert "deal" in bench.tick(1, "ana", "bo")
    header = bench.match.header
    shuffled = dice.shuffled(header.secret, header.public_id, ["a" * 32, ""], 0, cards())
    assert bench.log[-1].data["cards"] == list(shuffled)


def test_alone_with_bots_the_first_deal_is_a_tap():
    bench = Bench("ana", game="dominoes", seats=2, solo=True).start()
    assert deadlines.automatic_at(bench.match) is None
    assert bench.view("ana")["moves"] == [{"do": "roll", "label": "Deal"}]
    assert bench.roll("ana") == ["deal"]


def test_a_shared_device_shows_a_hand_only_from_the_asking_until_the_turn_passes():
    bench = table(shared=True)
    covered = bench.view("ana")
    assert (tiles_in(covered), covered["moves"][0]["do"]) == (set(), "uncover")
    assert bench.refusal("ana", commands.Uncover(1)) == "stale"
    assert bench.refusal("cleo", commands.Uncover(0)) == "not_seated"
    assert bench.do("ana", commands.Uncover(0)) == ["uncover"]
    assert bench.do("ana", commands.Uncover(0)) == []
    news = view_for(bench.match, frozenset({"ana"}), bench.now, Known(covered["version"], 1))
    assert (news["type"], tiles_in(news)) == ("state", {*TWO_HANDS[0].split()})

    bench.do("ana", commands.Move(1, "play 6-6"))
    news = view_for(bench.match, frozenset({"ana"}), bench.now, Known(news["version"], 1))
    assert (news["type"], tiles_in(news)) == ("state", {"6-6"})
    assert "Pass the device to" in news["status"]


def test_on_a_shared_device_the_log_does_not_say_what_the_last_player_drew():
    bench = table("play 6-6", hands=(TWO_HANDS[0], NO_SIX), shared=True)
    bench.do("ana", commands.Uncover(1))
    for action in ("draw", "draw", "play 6-1 left"):
        assert "6-5" not in tiles_in(bench.view("ana"))
        bench.do("ana", commands.Move(bench.match.actions, action))
    bench.do("ana", commands.Uncover(0))
    assert tiles_in(bench.view("ana")) == {"6-1", *TWO_HANDS[0].split()}


def test_someone_who_is_given_a_seat_sees_that_hand_from_then_on():
    bench = table("play 6-6", "draw", hands=(TWO_HANDS[0], NO_SIX))
    bench.join("cleo")
    assert tiles_in(bench.view("cleo")) == {"6-6"}
    bench.hand_over("bo", by="ana", at=20)
    bench.do("ana", commands.GiveSeat(bench.number("cleo"), 1))
    assert tiles_in(bench.view("cleo")) == {"6-6", "1-1", *NO_SIX.split()}
    assert tiles_in(bench.view("cleo")["log"]) == {"6-6"}
    assert tiles_in(bench.view("bo")) == {"6-6"}


def test_someone_who_has_had_one_hand_cannot_be_given_another():
    bench = table("play 6-6", seats=3)
    bench.do("bo", commands.Leave())
    bench.join("bo")
    assert bench.refusal("ana", commands.GiveSeat(bench.number("bo"), 2)) == "has_seen_a_hand"
    assert bench.do("ana", commands.GiveSeat(bench.number("bo"), 1)) == ["seat"]


def test_while_the_next_deal_waits_the_status_says_who_won_the_hand():
    bench = Bench("ana", "bo", game="dominoes", seats=2, points="100").start()
    bench.play_until(lambda match: match.actions and min(map(len, match.position.hands)) == 1)
    before = bench.view("ana")
    bench.play_until(lambda match: match.deals == 2)
    known = Known(before["version"], before["after"])
    news = view_for(bench.match, frozenset({"ana"}), bench.now, known)
    *_, ended, _ = Follower(before).take(news)
    assert ended["turn"] is None
    assert "won the hand" in ended["status"]
