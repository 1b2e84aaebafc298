"""Advice for Backgammon."""

from functools import lru_cache

from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.moves import moved
from board_arcade.backgammon.state import BAR, HOME, is_race, pips, rearmost

from .measuring import Advice

RIVALS_HOME = range(BAR - HOME, BAR)
EARLY_PIPS = 130
CLEAR_LEAD = 10


@lru_cache(maxsize=4096)
def _after(state, move):
    board = state.mine, state.theirs
    for origin, target in move:
        board = moved(board, origin, target)
    return board


def _made(state, move, points):
    mine, _ = _after(state, move)
    return any(state.mine[point] < 2 <= mine[point] for point in points)


def _in_contact(state):
    return not is_race(*state.counts)


def _lead(state, move):
    return pips(state.theirs) - pips(_after(state, move)[0])


def _gaps_to_blots(state, move):
    """For each blot that can be hit, how far behind it the nearest rival checker is."""
    mine, theirs = _after(state, move)
    rivals = [BAR - point for point in range(1, BAR + 1) if theirs[point]]
    blots = [point for point in range(min(rivals, default=BAR) + 1, BAR) if mine[point] == 1]
    return [min(blot - rival for rival in rivals if rival < blot) for blot in blots]


def hit_outside_your_home(rules, state, move):
    theirs = _after(state, move)[1]
    return any(theirs[point] < state.theirs[point] for point in range(1, BAR - HOME))


def make_the_5_or_7_point(rules, state, move):
    return _in_contact(state) and pips(state.mine) > EARLY_PIPS and _made(state, move, [5, 7])


def keep_checkers_off_1_and_2(rules, state, move):
    is_early = _in_contact(state) and pips(state.mine) > EARLY_PIPS
    return is_early and sum(_after(state, move)[0][1:3]) <= sum(state.mine[1:3])


def break_away_when_ahead(rules, state, move):
    is_ahead = _in_contact(state) and _lead(state, move) >= CLEAR_LEAD
    return is_ahead and is_race(*_after(state, move))


def hold_an_anchor_when_behind(rules, state, move):
    mine, _ = _after(state, move)
    held = any(state.mine[point] > 1 for point in RIVALS_HOME)
    is_behind = _in_contact(state) and _lead(state, move) < 0
    return is_behind and held and any(mine[point] > 1 for point in RIVALS_HOME)


def bear_off_without_a_blot(rules, state, move):
    is_home = _in_contact(state) and rearmost(state.mine) <= HOME
    return is_home and not _gaps_to_blots(state, move)


def leave_a_blot_far_away(rules, state, move):
    if not all(_gaps_to_blots(state, each) for each in rules.actions(state)):
        return False
    return min(_gaps_to_blots(state, move)) > HOME


BACKGAMMON = Advice(
    Backgammon().set_up({}, 2),
    article=[
        hit_outside_your_home,
        make_the_5_or_7_point,
        keep_checkers_off_1_and_2,
        bear_off_without_a_blot,
    ],
    guide=[break_away_when_ahead, leave_a_blot_far_away],
    dropped=[hold_an_anchor_when_behind],
    positions=200,
)
