"""Backgammon positions for tests."""

from random import Random

from board_arcade.backgammon.rules import BackgammonRules
from board_arcade.backgammon.state import CHECKERS
from board_arcade.engine.contract import refereeing

RULES = BackgammonRules(seats=2)


def arranged(mine, theirs):
    """Seat 0 is on turn, and checkers that are not listed are off."""
    return RULES.arrange(0, [[0] * (CHECKERS - len(own)) + own for own in (mine, theirs)])


def thrown(mine, theirs, *faces):
    return RULES.roll(arranged(mine, theirs), faces)[0]


def held(*points):
    """The rival's checkers that hold these points of seat 0's."""
    return [25 - point for point in points] * 2


def random_game(seed):
    """Each `Played` of a whole game."""
    chance, state = Random(seed), RULES.start(0)
    while not RULES.result(state):
        action = chance.choice(RULES.actions(state))
        played = refereeing.play_by_chance(RULES, state, action, chance)
        yield played
        state = played.after


def choices_in(seed):
    """The positions of a random game in which a move is due."""
    return [played.before for played in random_game(seed) if not played.faces]
