"""Backgammon at a table: whose numbers the log has, and the turn that passes by itself."""

import json

import pytest

from board_arcade.backgammon.state import BAR
from board_arcade.display.match_view import Known, view_for
from board_arcade.display.scene import all_lines
from board_arcade.engine.contract import refereeing
from board_arcade.live.messages import encode
from board_arcade.matches import clocks, deadlines
from board_arcade.matches.commands import Move
from board_arcade.matches.decide import Decision
from board_arcade.matches.decide.ahead import play_ahead
from board_arcade.matches.decide.play import next_faces
from tests.support.backgammon import RULES, arranged, held
from tests.support.deciding import T0, Bench
from tests.support.following import Follower
from tests.support.staging import Guest, is_over, stage
from tests.support.visiting import client_of, path_of

CLOSED = held(19, 20, 21, 22, 23, 24)


def texts(view):
    return [line["text"] for line in view["log"]]


def message(match, player, known=None):
    return json.loads(encode(view_for(match, frozenset({player}), T0, known)))


def one_action(bench):
    bench.play_until(lambda match, seen=bench.match.actions: match.actions > seen)


def test_each_viewer_reads_the_log_in_the_numbers_on_their_board():
    bench = Bench("Ana", "Bo", game="backgammon", seats=2).start()
    bench.play_until(lambda match: match.position.dice)
    seat, (high, low) = bench.match.position.turn, sorted(bench.match.position.dice)[::-1]
    states = [bench.match]
    first, second = (24 if high == 6 else 13), (8 if low == 1 else 13)
    move = f"move {first}/{first - high} {second}/{second - low}"
    bench.do(("Ana", "Bo")[seat], Move(bench.match.actions, move))
    states.append(bench.match)

    own = f"moved {first} to {first - high}, {second} to {second - low}."
    other = f"moved {25 - first} to {25 - first + high}, {25 - second} to {25 - second + low}."
    known = Known(states[0].version, states[0].actions)
    for player, reader in [("Ana", 0), ("Bo", 1), ("a spectator", 0)]:
        wanted = own if reader == seat else other
        assert texts(bench.view(player))[-1].endswith(wanted)
        assert message(bench.match, player, known)["plays"][-1]["text"].endswith(wanted)
        assert all_lines(states, frozenset({player} - {None}))[-1]["text"].endswith(wanted)


@pytest.mark.django_db
def test_reds_whole_log_and_replay_are_in_reds_numbers():
    guests = Guest("Ana"), Guest("Bo")
    match = stage("backgammon", guests, until=is_over)
    whites, reds = (texts(view_for(match, guest.players, T0)) for guest in guests)
    assert whites[-1] != reds[-1]
    client, as_json = client_of(guests[1]), {"Accept": "application/json"}
    lines = client.get(path_of(match, "log"), headers=as_json).json()["lines"]
    assert [line["text"] for line in lines[-4:]] == reds
    follower = Follower()
    for sent in client.get(path_of(match, "replay"), headers=as_json).json()["messages"]:
        follower.take(sent)
    assert texts(follower.state) == reds
    page = client.get(path_of(match, "replay"), {"step": match.actions})
    assert texts(page.context["table"]["view"]) == reds


@pytest.mark.parametrize("shared", [False, True])
def test_a_screen_that_follows_the_plays_has_the_log_of_a_fresh_page(shared):
    bench = Bench("Ana", game="backgammon", seats=2)
    player = "Ana" if shared else "Bo"
    bench.join(player, "Bo", another=shared)
    follower = Follower(message(bench.start().match, player))
    for _ in range(16):
        known = Known(bench.match.version, bench.match.actions)
        one_action(bench)
        follower.take(message(bench.match, player, known))
        assert texts(follower.state) == texts(bench.view(player))
        if bench.match.actions > 4:
            has_reds_numbers = not shared or bench.match.position.turn == 1
            assert (texts(follower.state) != texts(bench.view())) == has_reds_numbers


@pytest.mark.parametrize(
    ("mine", "theirs", "passes"),
    [
        ([BAR, 6], CLOSED, True),
        ([BAR, 6], CLOSED[:-1], False),
        ([24], held(18, 19, 20, 21, 22, 23), True),
        ([24, 6], held(18, 19, 20, 21, 22, 23), False),
    ],
)
def test_a_roll_plays_itself_only_if_no_throw_could_be_played(mine, theirs, passes):
    state = arranged(mine, theirs)
    assert refereeing.is_forced(RULES.actions(state)) == passes
    # A record or an old log still has the roll.
    assert refereeing.throw(RULES, state, (3, 1)).faces == (3, 1)


def closed_out():
    bench = Bench("Ana", "Bo", game="backgammon", seats=2).start()
    bench.match = bench.match._replace(position=arranged([BAR, 6], [*CLOSED, 13]))
    return bench


def test_the_table_passes_a_closed_board_with_the_players_own_dice():
    bench = closed_out()
    faces = next_faces(bench.match, bench.match.offered[0])
    assert bench.view("Ana")["awaits"] is None
    assert clocks.running(bench.match) is None
    assert bench.tick(deadlines.automatic_at(bench.match) - T0, "Ana", "Bo") == ["roll"]
    assert bench.log[-1].data == {"faces": faces}
    assert bench.match.position.turn == 1
    assert texts(bench.view())[-1].endswith("could not leave the bar. All six points are closed.")


def test_the_pass_shares_a_commit_with_the_move_before_it():
    match, entries, _ = play_ahead(Decision(closed_out().match, ()), None, T0)
    assert ([entry.kind for entry in entries], match.position.turn) == (["roll"], 1)
