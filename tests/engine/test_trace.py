import json

import pytest

from board_arcade.engine.records.replaying import trace

YARD = [-1, -1, -1, -1]


def ludo(**fields):
    return json.dumps({"game": "ludo", "players": 2, "actions": [], **fields})


def test_a_step_shows_the_sorted_state_after_its_action():
    start = {"turn": 1, "pieces": [YARD, [18, -1, 2, 18]]}
    assert trace(ludo(start=start, actions=["roll 2"])) == {
        "steps": [
            {
                "action": "roll 2",
                "turn": 1,
                "phase": "move",
                "moves": [[2, 4], [18, 20]],
                "pieces": [YARD, [-1, 2, 18, 18]],
                "winners": [],
                "places": None,
            }
        ],
        "error": None,
    }


@pytest.mark.parametrize(
    "fields",
    [
        {"start": {}},
        {"start": {"turn": 0}},
        {"start": {"pieces": [YARD, YARD]}},
        {"start": None, "options": None},
        {"options": {"board": "ludo", "quick": False}},
        {"format": "any", "names": 3, "note": [10**30]},
        {"actions": [" ROLL  6 ", "Move\t-1"]},
    ],
    ids=str,
)
def test_other_spellings_read_like_the_plain_one(fields):
    actions = ["roll 6", "move -1"]
    plain = trace(ludo(actions=actions))
    assert plain["error"] is None
    assert trace(ludo(**{"actions": actions, **fields})) == plain


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_stands_for_the_move_that_it_chose(level):
    start = {"pieces": [[-1, -1, 2, 18], YARD]}
    answer = trace(ludo(start=start, actions=["roll 2", f"bot {level}"]))
    chosen = answer["steps"][1]["action"]
    assert chosen in ("move 2", "move 18")
    assert answer == trace(ludo(start=start, actions=["roll 2", chosen]))


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["roll 7"], "1 to 6"),
        (["roll 1", "roll 0"], "1 to 6"),
        (["move -1"], "rolled first"),
        (["bot easy"], "rolled first"),
        (["roll 6", "roll 6"], "has to move"),
        (["roll 6", "move 3"], "cannot move"),
        (["roll 6", "bot expert"], "bot expert"),
        (["roll " + "9" * 5000], "roll 999"),
        (["roll ²"], "roll ²"),
        (["roll 1.0"], "roll 1.0"),
        (["roll 1", 6], "not 6"),
        ([None], "not null"),
        ([["roll", 1]], "not a list"),
    ],
)
def test_an_illegal_action_ends_the_trace(actions, words):
    answer = trace(ludo(actions=[*actions, "roll 1"]))
    assert answer["error"]["at"] == len(answer["steps"]) == len(actions) - 1
    assert words in answer["error"]["message"]


WRONG = {
    "not valid JSON at line 1": "{",
    "empty": " ",
    "a JSON object, not a list": "[]",
    "nested too deeply": "[" * 100_000,
    '"game" is missing': "{}",
    '"game" must be text': ludo(game=["ludo"]),
    'no game "chess"': ludo(game="chess"),
    "2 to 6 players": ludo(players=7),
    "whole number, not true": ludo(players=True),
    "whole number, not 2.0": ludo(players=2.0),
    "whole number, not Infinity": ludo(players=7).replace("7", "7" * 5000),
    '"actions" is missing': ludo(actions=None),
    '"actions" must be a list': ludo(actions="roll 1"),
    '"options" must be an object': ludo(options=[]),
    "no option “fast”": ludo(options={"fast": True}),
    "no option “xxx": ludo(options={"x" * 5000: True}),
    "no option “quick”": ludo(game="snakes", options={"quick": False}),
    '"quick" cannot be 1': ludo(options={"quick": 1}),
    "“board” cannot be 'chess'": ludo(options={"board": "chess"}),
    '"start" must be an object': ludo(start=0),
    'not "peices"': ludo(start={"peices": []}),
    "seat from 0 to 1": ludo(start={"turn": 2}),
    '"start.turn" must be': ludo(start={"turn": False}),
    "2 lists of pieces": ludo(start={"pieces": [YARD]}),
    "4 in each": ludo(start={"pieces": [YARD, [-1]]}),
    '"start.pieces[0]" must be a list': ludo(start={"pieces": [0, 0]}),
    '"start.pieces[1][3]" must be': ludo(start={"pieces": [YARD, [0, 0, 0, True]]}),
}


@pytest.mark.parametrize("words", WRONG)
def test_a_wrong_record_has_no_steps(words):
    answer = trace(WRONG[words])
    assert answer["steps"] == []
    assert answer["error"]["at"] is None
    assert words in answer["error"]["message"]
    assert len(answer["error"]["message"]) < 250


def test_an_unknown_bot_is_shown_the_levels_in_any_game():
    answer = trace(json.dumps({"game": "four", "players": 2, "actions": ["bot expert"]}))
    assert "bot hard" in answer["error"]["message"]
