"""The three strengths, and a simple player to measure them against.

A level gives the same move whenever it has the same view.
"""

from random import Random

from ..rules import DominoRules
from ..state import Action, Play, Table
from .search import best_play

# What the normal bot would give, in pips, for a tile that can follow, and to be rid of a double.
FOLLOW_UP, DOUBLE = 3, 5


def choose(rules: DominoRules, view: Table, level: str) -> Action:
    moves = rules.moves(view)
    if len(plays := [move for move in moves if isinstance(move, Play)]) < 2:
        return moves[0]
    chance = Random(repr((view.hands, view.line)))
    if level == "hard":
        return best_play(rules, view, plays, chance)
    if level == "easy":
        return chance.choice(plays)
    return max(plays, key=lambda play: _appeal(rules, view, play))


def _appeal(rules: DominoRules, view: Table, play: Play) -> int:
    """Heavy tiles and doubles first, with an eye to having something to play next."""
    high, low = play.tile
    return high + low + DOUBLE * (high == low) + FOLLOW_UP * followers(rules, view, play)


def followers(rules: DominoRules, view: Table, play: Play) -> int:
    """How many of the seat's other tiles would fit the ends after `play`."""
    after = rules.act(view, play)[0]
    return sum(any(end in tile for end in after.ends) for tile in after.hands[view.turn])


def heaviest(rules: DominoRules, view: Table) -> Action:
    return max(rules.moves(view), key=lambda move: sum(move.tile) if isinstance(move, Play) else 0)
