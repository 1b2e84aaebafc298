"""What the network is told of a position agrees with the rules."""

import pytest

from board_arcade.ludo.bots.features import PIECE_MEASURES, SEAT_MEASURES, features
from board_arcade.ludo.parchis import ParchisRules
from board_arcade.ludo.rules import LudoRules


def ways_to_be_captured(rules, pieces, turn=1):
    """Of 36, for seat 0's furthest piece: before that seat rolls again, and after."""
    state = rules.start(turn, [[*own, *[rules.home] * (3 - len(own)), -1] for own in pieces])
    (view,) = features(rules, state, [0])
    return tuple(view[SEAT_MEASURES : SEAT_MEASURES + PIECE_MEASURES][-7:-5])


@pytest.mark.parametrize(
    ("rules", "pieces", "ways"),
    [
        (LudoRules(4), [[22], [3], [], []], 6),
        (LudoRules(4), [[23], [3], [], []], 1),
        (LudoRules(4), [[21], [3], [], []], 0),
        (LudoRules(4), [[22, 22], [3], [], []], 0),
        (LudoRules(4), [[16], [], [], []], 1),
        (LudoRules(4), [[22, 20, 20], [3], [], []], 6),
        (LudoRules(4, walls=True), [[22, 20, 20], [3], [], []], 0),
        (LudoRules(4), [[35], [], [5], []], 6),
        (LudoRules(4, teams=True), [[35], [], [5], []], 0),
        (LudoRules(6, teams=True), [[48], [], [], [5], [], []], 0),
        (LudoRules(6, teams=True), [[35], [], [5], [], [], []], 6),
        (LudoRules(4), [[12], [49], [], []], 0),
        (ParchisRules(4), [[25], [3], [], []], 0),
    ],
    ids=[
        *("one roll", "two rolls", "a star", "a pair", "from the yard", "past a pair", "a wall"),
        *("a rival", "a partner", "a partner of six", "a rival of six", "it turns off first"),
        "a 5 has to enter",
    ],
)
def test_the_ways_to_be_captured(rules, pieces, ways):
    assert ways_to_be_captured(rules, pieces) == (ways, 0)


def test_a_threat_comes_later_for_a_seat_that_rolls_first():
    assert ways_to_be_captured(LudoRules(4), [[22], [3], [], []], turn=2) == (0, 6)
