"""The three strengths. Each gives the same move whenever it meets the same position."""

from collections.abc import Sequence
from hashlib import blake2b

from board_arcade.engine.race.rules import Move

from ..parchis import ParchisRules
from ..rules import Cross, LudoRules
from ..track import PIECES, YARD
from .features import features
from .network import UNIT, network_for

WON = 1000 * UNIT

# The most by which a level misjudges one move against another. Moves differ more in Parchís.
EASY_BLUR = {LudoRules: UNIT // 2, ParchisRules: UNIT * 3 // 2}
NORMAL_BLUR = {LudoRules: UNIT // 8, ParchisRules: UNIT // 4}


def easy(rules: LudoRules, state: Cross) -> Move:
    """Always captures, finishes or enters if it can, and judges other moves poorly."""
    obvious = [
        m for m in state.moves if m.target == rules.home or rules.victims(state.occupants, m)
    ] or [move for move in state.moves if move.origin == YARD]
    return _roughly_best(rules, state, obvious or state.moves, EASY_BLUR[type(rules)])


def normal(rules: LudoRules, state: Cross) -> Move:
    """Sees what the hard bot sees, but cannot tell close moves apart."""
    return _roughly_best(rules, state, state.moves, NORMAL_BLUR[type(rules)])


def hard(rules: LudoRules, state: Cross) -> Move:
    return max(state.moves, key=lambda move: _value(rules, state, move))


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


def _roughly_best(rules: LudoRules, state: Cross, moves: Sequence[Move], blur: int) -> Move:
    if len(moves) == 1:
        return moves[0]
    noise = _noise(state)
    return max(moves, key=lambda move: _value(rules, state, move) + noise[move.piece] * blur // 256)


def _value(rules: LudoRules, state: Cross, move: Move) -> int:
    """How good `move` is for the seat on turn, if it makes the best of any counts that follow."""
    after, _ = rules.play_move(state, move)
    if after.winners or after.placed != state.placed:
        return WON
    if after.moves:
        # A win that needs a bonus count is worth half, so that an immediate win is preferred.
        return min(max(_value(rules, after, count) for count in after.moves), WON // 2)
    return network_for(rules).value(features(rules, after, state.turn))


def _noise(state: Cross) -> bytes:
    """A random-looking byte for each piece, which is always the same for one position."""
    position = bytes([step + 2 for steps in state.pieces for step in steps])
    return blake2b(position + bytes([state.moves[-1].target]), digest_size=PIECES).digest()
