"""The three strengths. Each gives the same move whenever it meets the same position."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from operator import mul

from board_arcade.engine.race.rules import Move

from ..parchis import ParchisRules
from ..rules import Cross, LudoRules
from ..track import PIECES, YARD
from .features import features
from .network import network_for

# The most by which a level misjudges one move against another, in the log of the odds. Moves differ
# more in Parchís.
EASY_BLUR = {LudoRules: 0.38, ParchisRules: 1.0}
NORMAL_BLUR = {LudoRules: 0.07, ParchisRules: 0.16}


def easy(rules: LudoRules, state: Cross) -> Move:
    """Always captures, finishes or enters if it can, and judges other moves poorly."""
    obvious = [
        m for m in state.moves if m.target == rules.home or rules.victims(state.occupants, m)
    ] or [move for move in state.moves if move.origin == YARD]
    return _roughly_best(rules, state, obvious or state.moves, EASY_BLUR[type(rules)])


def normal(rules: LudoRules, state: Cross) -> Move:
    """Overlooks the threats that a move makes, and cannot tell close moves apart."""
    return _roughly_best(rules, state, state.moves, NORMAL_BLUR[type(rules)])


def hard(rules: LudoRules, state: Cross) -> Move:
    network, side = network_for(rules), rules.team[state.turn]
    options = [(move, after) for move in state.moves for after in outcomes(rules, state, move)]
    return (
        _finishing(rules, state, options)
        or max(options, key=lambda each: network.chances(rules, each[1])[side])[0]
    )


LEVELS = {"easy": easy, "normal": normal, "hard": hard}


def outcomes(rules: LudoRules, state: Cross, move: Move) -> Iterator[Cross]:
    """Where `move` can lead, with each way of playing any counts that it earns."""
    after, _ = rules.play_move(state, move)
    if not after.moves:
        yield after
    for count in after.moves:
        yield from outcomes(rules, after, count)


def _roughly_best(rules: LudoRules, state: Cross, moves: Sequence[Move], blur: float) -> Move:
    """Looks only at the seats whose pieces would move, so a fuller table takes it no longer."""
    if len(moves) == 1:
        return moves[0]
    network, noise, side = network_for(rules), _noise(state), rules.team[state.turn]
    options = [(move, after) for move in moves for after in outcomes(rules, state, move)]
    seats = [
        seat
        for seat, steps in enumerate(state.pieces)
        if any(after.pieces[seat] != steps for _, after in options)
    ]
    weights = [1 if rules.team[seat] == side else -1 / (rules.sides - 1) for seat in seats]

    def value(move: Move, after: Cross) -> float:
        lead = sum(map(mul, weights, map(network.strength, features(rules, after, seats))))
        return float(lead + noise[move.piece] * blur / 256)

    return _finishing(rules, state, options) or max(options, key=lambda each: value(*each))[0]


def _finishing(rules: LudoRules, state: Cross, options: list[tuple[Move, Cross]]) -> Move | None:
    """A move that ends the seat's race. One that gets there without a count is preferred."""
    moves = [move for move, after in options if after.winners or after.placed != state.placed]
    return max(moves, key=lambda move: move.target == rules.home, default=None)


def _noise(state: Cross) -> bytes:
    """A random-looking byte for each piece, which is always the same for one position."""
    position = bytes([step + 2 for steps in state.pieces for step in steps])
    return blake2b(position + bytes([state.moves[-1].target]), digest_size=PIECES).digest()
