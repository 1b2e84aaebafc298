"""Matches: the cube, the score and the Crawford game, in the rules and at a table."""

import json
from random import Random

import pytest

from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.stakes import Cube, Stakes
from board_arcade.engine.contract import refereeing
from board_arcade.engine.records.replaying import trace
from board_arcade.matches import clocks
from board_arcade.matches.commands import Move
from board_arcade.matches.state import DAY
from tests.support.deciding import Bench

OPENED = ["roll 3 1", "move 8/5 6/5"]
"""Seat 0 has moved, and seat 1 may double."""
CENTRED = {"value": 1, "owner": None}


def traced(*actions, points="5", pieces=None):
    start = {"turn": 0, **({"pieces": pieces} if pieces else {})}
    record = {"game": "backgammon", "players": 2, "options": {"points": points}, "start": start}
    return trace(json.dumps({**record, "actions": actions}))


def last(*actions, **terms):
    found = traced(*actions, **terms)
    assert found["error"] is None
    return found["steps"][-1]


def part(step, *keys):
    return tuple(step[key] for key in keys)


def test_a_double_is_answered_by_the_rival_who_then_owns_the_cube():
    assert part(last(*OPENED), "turn", "phase", "legal") == (1, "either", ["double"])
    offered = last(*OPENED, "double")
    assert part(offered, "turn", "phase", "legal", "cube") == (0, "move", ["take", "pass"], CENTRED)
    taken = last(*OPENED, "double", "take")
    assert part(taken, "turn", "phase", "cube") == (1, "roll", {"value": 2, "owner": 0})


def test_a_pass_loses_the_old_value_and_the_next_game_begins_afresh():
    redoubled = [*OPENED, "double", "take", "roll 3 1", "move 8/5 6/5", "double"]
    step = last(*redoubled, " Pass ")
    assert part(step, "points", "cube", "phase", "legal") == ([2, 0], CENTRED, "roll", [])
    assert step["pieces"] == last("roll 2 2")["pieces"]
    assert last(*redoubled, "pass", "roll 1 4")["turn"] == 1


@pytest.mark.parametrize(("rival", "points"), [([0] + [6] * 14, 2), ([6] * 15, 4), ([24] * 15, 6)])
def test_a_game_is_worth_the_cube_times_its_kind(rival, points):
    pieces = [[0] * 14 + [2], rival]
    step = last("double", "take", "roll 6 5", "move 2/off", pieces=pieces)
    assert step["points"] == [points, 0]
    over = ("over", [0], [6, 0]) if points == 6 else ("roll", [], None)
    assert part(step, "phase", "winners", "scores") == over


def test_the_crawford_game_comes_once_and_the_leader_is_never_offered_a_double():
    stakes = Stakes(3).taken_by(1).after_win(0, 1)
    assert stakes == Stakes(3, (2, 0), is_crawford=True)
    assert not any(map(stakes.may_double, (0, 1)))
    later = stakes.after_win(1, 1)
    assert [later.may_double(seat) for seat in (0, 1)] == [False, True]
    assert not later.after_win(1, 1).is_crawford
    assert not Stakes(5, (3, 0), cube=2, owner=0).may_double(0)


@pytest.mark.parametrize(
    ("actions", "points", "reason"),
    [
        (["double"], "3", "opening move"),
        (["roll 3 1", "double"], "3", "only before it rolls"),
        ([*OPENED, "take"], "3", "No double has been offered"),
        ([*OPENED, "double", "double"], "3", '"take" or "pass"'),
        ([*OPENED, "double", "move 8/5 6/5"], "3", '"take" or "pass"'),
        ([*OPENED, "double", "roll 3 1"], "3", ""),
        ([*OPENED, "double", "take", "double"], "3", "rival owns the cube"),
        ([*[*OPENED, "double", "pass"] * 2, *OPENED, "double"], "3", "Crawford"),
        ([*OPENED, "double"], "1", "single game has no cube"),
    ],
)
def test_what_the_cube_does_not_allow(actions, points, reason):
    error = traced(*actions, points=points)["error"]
    assert error["at"] == len(actions) - 1
    assert reason in error["message"]


def test_a_single_games_trace_is_as_it_always_was():
    assert not {"cube", "points"} & {*last(*OPENED, points="1")}


def test_the_board_shows_the_score_the_cube_and_the_end_of_the_last_game():
    setup = Backgammon().set_up({"points": "3"}, 2)
    rules, presenter = setup.rules, setup.presenter

    def signs(state):
        return [(sign.kind, sign.words) for sign in presenter.lettering(state)]

    state = rules.arrange(0, [[0] * 14 + [2], [6] * 15])
    assert signs(state) == [("score", "0 of 3"), ("score", "0 of 3"), ("cube", "1")]
    assert signs(rules.act(state, Cube.DOUBLE)[0])[-1] == ("offer", "2")
    won = refereeing.act(rules, rules.roll(state, (6, 5))[0], ((2, 0),))
    assert signs(won.after) == [("score", "2 of 3"), ("score", "0 of 3"), ("crawford", "Crawford")]
    assert presenter.narrate(won, ["Ana", "Bo"]) == (
        "Ana moved off from 2. Ana won 2 points with a gammon. "
        "The next game is the Crawford game, which has no cube."
    )
    assert presenter.scores(won.after) == ["0 pips", "90 pips"]
    assert presenter.scores(rules.roll(won.after, (2, 2))[0]) == ["167 pips"] * 2


def test_a_double_does_not_take_the_logs_line_of_a_throw_that_could_not_be_played():
    bench = Bench("Ana", "Bo", game="backgammon", seats=2, points="5").start()
    shut_out = bench.match.setup.turns.arrange(0, [[25] * 15, [*range(1, 7)] * 2 + [7] * 3])
    bench.match = bench.match._replace(position=shut_out)
    bench.roll("Ana")
    bench.do("Bo", Move(bench.match.actions, "double"))
    blocked, doubled = (line["text"] for line in bench.view()["log"])
    assert "could not leave the bar" in blocked
    assert "doubled to 2" in doubled


def test_by_the_day_only_a_player_who_may_double_is_asked_before_the_roll():
    bench = Bench("Ana", "Bo", game="backgammon", seats=2, clock=DAY, points="3").start()
    match, chance, asked = bench.match, Random(3), set()
    rules = match.setup.turns
    for _ in range(10):
        state = rules.start(0)
        while not rules.result(state):
            if not (state.dice or state.is_doubled):
                may_double = not state.opening and state.stakes.may_double(state.turn)
                asked.add((may_double, not clocks.plays_itself(match._replace(position=state))))
            action = chance.choice(rules.actions(state))
            state = refereeing.play_by_chance(rules, state, action, chance).after
    assert asked == {(True, True), (False, False)}


@pytest.mark.parametrize(("points", "minutes"), [("1", 2), ("3", 6), ("7", 14)])
def test_the_reserve_grows_with_the_match(points, minutes):
    bench = Bench("Ana", "Bo", game="backgammon", seats=2, points=points).start()
    assert clocks.reserve_of(bench.match, bench.person("Ana")) == 60 * minutes
