"""A bot that weighs each move by what it gains now and what it risks before its next turn."""

from board_arcade.engine.rules import Move

from .rules import LudoRules
from .state import Cross
from .track import YARD

# In squares of progress.
ENTRY_WORTH = 20
LANE_WORTH = 12
HOME_WORTH = 15
CHANCE_OF_A_HIT = 1 / 6


def choose(rules: LudoRules, state: Cross) -> Move:
    return max(state.moves, key=lambda move: (_gain(rules, state, move), move.origin))


def _gain(rules: LudoRules, state: Cross, move: Move) -> float:
    after, _ = rules.play_move(state, move)
    taken = sum(
        _worth(rules, state.pieces[seat][piece])
        for seat, piece in rules.victims(state.occupants, move)
    )
    return _standing(rules, after, move.seat) + taken


def _standing(rules: LudoRules, state: Cross, seat: int) -> float:
    return sum(
        _worth(rules, step) * (1 - CHANCE_OF_A_HIT) ** _threats(rules, state, seat, step)
        for step in state.pieces[seat]
    )


def _worth(rules: LudoRules, step: int) -> float:
    if step == YARD:
        return 0
    if step < 0 or step == rules.home:
        return ENTRY_WORTH + rules.home + LANE_WORTH + HOME_WORTH
    return ENTRY_WORTH + step + (LANE_WORTH if step >= rules.track.lane_start else 0)


def _threats(rules: LudoRules, state: Cross, seat: int, step: int) -> int:
    """How many rivals stand one roll behind an unprotected piece."""
    if not 0 <= step < rules.track.lane_start or state.pieces[seat].count(step) > 1:
        return 0
    square = rules.routes[seat][step]
    if square in rules.safe:
        return 0
    return sum(
        square in rules.routes[rival][origin + 1 : origin + 7]
        for rival, origins in enumerate(state.pieces)
        if rules.team[rival] != rules.team[seat]
        for origin in set(origins)
        if origin >= 0
    )
