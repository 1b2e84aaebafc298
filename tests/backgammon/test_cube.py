"""The bots and the review at a score: what they make of the cube, and of gammons."""

from itertools import product

import pytest

from board_arcade.backgammon.bots.levels import LEVELS, hard
from board_arcade.backgammon.bots.match_chances import at_start, checker_play
from board_arcade.backgammon.bots.network import Outlook
from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.stakes import Cube, Stakes
from board_arcade.backgammon.state import START, points_of
from board_arcade.engine.contract import refereeing
from board_arcade.engine.review import review_of
from tests.support.backgammon import arranged

SETUP = Backgammon().set_up({"points": "7"}, 2)
RULES, OPENING = SETUP.rules, points_of(START)
LEVEL = Stakes(7)
# Seat 0 bears off with 36, 26 and 14 throws in 36, and otherwise seat 1 does.
SURE, LIKELY, UNLIKELY = ([1, 1], [1]), ([2, 2], [1]), ([5, 3], [1])


def at(position, stakes=LEVEL):
    return arranged(*position)._replace(stakes=stakes)


def doubled(state):
    return RULES.act(state, Cube.DOUBLE)[0]


@pytest.mark.parametrize(
    ("position", "action", "answer"),
    [
        ((OPENING, OPENING), None, Cube.TAKE),
        (UNLIKELY, None, Cube.TAKE),
        (LIKELY, Cube.DOUBLE, Cube.TAKE),
        (([5, 1], [1]), Cube.DOUBLE, Cube.TAKE),
        (([5, 2], [1]), Cube.DOUBLE, Cube.TAKE),
        (SURE, Cube.DOUBLE, Cube.PASS),
        (([6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 6, 5, 4], [25] * 4 + [13] * 11), None, Cube.PASS),
    ],
    ids=["level", "behind", "26 throws", "23 throws", "19 throws", "certain", "too good"],
)
def test_the_hard_bots_cube(position, action, answer):
    assert (hard(at(position)), hard(doubled(at(position)))) == (action, answer)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_doubles_at_once_after_the_crawford_game(level):
    assert LEVELS[level](at((OPENING, OPENING), Stakes(7, (3, 6)))) is Cube.DOUBLE


def test_the_score_turns_a_take_into_a_pass():
    assert hard(doubled(at(LIKELY))) is Cube.TAKE
    assert hard(doubled(at(LIKELY, Stakes(7, (5, 5))))) is Cube.PASS


def test_gammons_count_only_where_they_change_the_match():
    plain, gammonish = Outlook(0.6, 0, 0, 0, 0), Outlook(0.55, 0.3, 0, 0, 0)
    for points, best in (((6, 6), plain), ((5, 6), gammonish), ((6, 5), plain)):
        worth = checker_play(0, Stakes(7, points, is_crawford=points != (6, 6)))
        assert max(plain, gammonish, key=worth) == best


def test_the_chances_at_each_score_are_consistent():
    def chance(own, rival):
        return at_start(Stakes(7, (own, rival), is_crawford=(own == 6) != (rival == 6)))

    for own, rival in product(range(7), repeat=2):
        assert chance(own, rival) + chance(rival, own) == pytest.approx(1)
        assert own == 0 or chance(own, rival) > chance(own - 1, rival)
    # The leader wins the Crawford game, or loses it and has half a chance in the next.
    assert chance(6, 4) == pytest.approx(0.75, abs=0.005)


def mistakes(state, *actions):
    plays, start = [], state
    for action in actions:
        is_roll = isinstance(action, tuple)
        plays.append((refereeing.throw if is_roll else refereeing.act)(RULES, state, action))
        state = plays[-1].after
    return [each[1:4] for each in review_of(SETUP, start, plays).mistakes]


def test_the_review_judges_doubles_takes_and_passes():
    assert mistakes(at(LIKELY), Cube.DOUBLE, Cube.TAKE) == []
    assert mistakes(at(LIKELY), (6, 5)) == [(0, "roll 6 5", "double")]
    assert mistakes(at(SURE), Cube.DOUBLE, Cube.TAKE) == [(1, "take", "pass")]
    assert mistakes(at(UNLIKELY), Cube.DOUBLE, Cube.PASS) == [
        (1, "pass", "take"),
        (0, "double", "roll"),
    ]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (at(LIKELY), "enough to double"),
        (at(UNLIKELY), "about 39 in 100 games from here. Doubling is for the side that is ahead"),
        (at((OPENING, OPENING)), "too soon to double"),
        (doubled(at(([4, 1], [1]))), "about 19 in 100"),
        (doubled(at(LIKELY)), "enough to play on"),
        (doubled(at(SURE)), "about 1 in 100 games from here. At this score, it is cheaper"),
        (at((OPENING, OPENING), Stakes(7, (3, 6))), "doubling costs nothing"),
    ],
)
def test_a_hint_explains_the_cube(state, words):
    assert words in SETUP.game.hint(SETUP, state)[1]
