import json
from pathlib import Path

import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.engine.records.reading import BadRecord
from board_arcade.engine.records.verifying import verify
from board_arcade.engine.registry import installed_games
from tests.support.rule_cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("house-rule-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]


@pytest.mark.parametrize(
    ("game", "options", "pieces", "face", "line"),
    [
        ("snakes", {"six_again": True}, [0], 6, "moved from 0 to 6. Another roll follows."),
        ("snakes", {"bounce": True}, [98], 3, "Ana rolled 3 and bounced back from 100 to 99."),
        ("snakes", {"bounce": True}, [98], 5, "bounced back to 97 and slid down to 78."),
        ("snakes", {"play_on": True}, [98], 2, "from 98 to 100. Ana took first place."),
        ("ludo", {"enter_on_one": True}, [-1] * 4, 2, "It takes a 1 or a 6 to leave the yard."),
        ("ludo", {"three_tries": True}, [-1] * 4, 2, "leave the yard. Try 2 of 3 follows."),
    ],
)
def test_the_log_tells_the_rule(game, options, pieces, face, line):
    setup = installed_games()[game].set_up(options, 3)
    played = refereeing.throw(setup.turns, setup.turns.arrange(0, [pieces] * 3), (face,))
    assert setup.presenter.narrate(played, ["Ana", "Bo", "Cy"]).endswith(line)


def test_a_record_carries_the_rules_that_are_on_and_the_places(played):
    record = played("snakes", 3, play_on=True, jumps="90→20, 5 to 50")
    assert record["options"] == {"play_on": True, "jumps": "5-50 90-20"}
    assert (record["format"], sorted(record["places"])) == (1, [1, 2, 3])
    said = "\n".join(verify(json.dumps(record)))
    assert "Snakes and Ladders, Play on for places, Own board" in said
    assert f"Places: {str(record['places'])[1:-1]}." in said

    with pytest.raises(BadRecord, match="its options"):
        list(verify(json.dumps(record | {"options": {"play_on": True, "jumps": "5-51 90-20"}})))
    with pytest.raises(BadRecord, match='"places" does not agree'):
        list(verify(json.dumps(record | {"places": record["places"][1:] + record["places"][:1]})))
