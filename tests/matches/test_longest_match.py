"""Every match ends at a stated length, whatever its game or board."""

import pytest

from board_arcade.display import sentences
from board_arcade.engine.contract import refereeing
from board_arcade.matches import placing
from board_arcade.matches.state import Ending
from tests.support.deciding import Bench


@pytest.mark.parametrize("players", [["Ana"], ["Ana", "Bo"]])
def test_a_match_that_reaches_the_limit_is_abandoned_with_nobody_to_blame(players, monkeypatch):
    monkeypatch.setattr(refereeing, "LONGEST_MATCH", 20)
    match = Bench(*players, game="ludo", solo=len(players) == 1).start().finish().match
    assert (match.actions, match.ending) == (20, Ending.ABANDONED)
    assert (placing.quitters(match), placing.places(match)) == ({}, [1] * 4)
    assert sentences.outcome(match) == "It reached the limit of 10000 rolls and moves."


def test_a_win_with_the_last_action_counts(monkeypatch):
    length = Bench("Ana", solo=True).start().finish().match.actions
    monkeypatch.setattr(refereeing, "LONGEST_MATCH", length)
    match = Bench("Ana", solo=True).start().finish().match
    assert (match.ending, sentences.outcome(match)) == (Ending.WON, "")


def test_a_stored_match_that_is_longer_ends_with_its_next_action(monkeypatch):
    bench = Bench("Ana", game="ludo", solo=True).start().play_until(lambda x: x.actions == 30)
    monkeypatch.setattr(refereeing, "LONGEST_MATCH", 20)
    assert bench.finish().match.actions == 31
