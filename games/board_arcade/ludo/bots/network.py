"""A network that gives each seat a strength, from which the sides' chances follow.

One layer looks at each piece. Its units are added up over a seat's pieces, and a second layer looks
at the sum. All pieces and seats share the weights, so any number of seats can be judged.
"""

from functools import cache
from importlib.resources import files
from math import exp, fsum
from operator import mul

from board_arcade.engine.layers import (
    FINER,
    SCALE,
    FromMeasures,
    FromUnits,
    Lanes,
    ramps_of,
    read_weights,
)

from ..parchis import ParchisRules
from ..rules import QUICK_GOAL, Cross, LudoRules
from .features import PIECE_CUTS, PIECE_MEASURES, SEAT_CUTS, SEAT_MEASURES, features

PIECE_UNITS, SEAT_UNITS = 32, 32
SEAT_RAMPS, PIECE_RAMPS = len(ramps_of(SEAT_CUTS)), len(ramps_of(PIECE_CUTS))
SHAPES = (
    (PIECE_RAMPS, PIECE_UNITS),
    (SEAT_RAMPS, PIECE_UNITS),
    (PIECE_UNITS, SEAT_UNITS),
    (SEAT_RAMPS, SEAT_UNITS),
    (1, SEAT_UNITS),
    (1, SEAT_UNITS),
)
PIECE_LANES, SEAT_LANES = Lanes(PIECE_UNITS, 32), Lanes(SEAT_UNITS, 64)


class Network:
    def __init__(self, packed: bytes) -> None:
        piece, context, pooled, seat, (bias,), (self.output,) = read_weights(packed, SHAPES)
        self.piece = FromMeasures(PIECE_CUTS, piece, PIECE_LANES)
        self.context = FromMeasures(SEAT_CUTS, context, PIECE_LANES)
        self.pooled = FromUnits(pooled, SEAT_LANES)
        self.seat = FromMeasures(SEAT_CUTS, seat, SEAT_LANES, SCALE * FINER)
        self.bias = SEAT_LANES.pack(bias) * SCALE * FINER

    def strength(self, view: bytes) -> float:
        """A difference of 1 between two sides is that much in the log of their odds."""
        context, pieces = self.context.added(view, 0), 0
        for at in range(SEAT_MEASURES, len(view), PIECE_MEASURES):
            sums = self.piece.added(view[at : at + PIECE_MEASURES], context)
            pieces += PIECE_LANES.rectified(sums)
        sums = self.pooled.added(PIECE_LANES.unpack(pieces), self.seat.added(view, self.bias))
        units = SEAT_LANES.unpack(SEAT_LANES.rectified(sums))
        total: int = sum(map(mul, units, self.output))
        return total / (SCALE**3 * FINER)

    def chances(self, rules: LudoRules, state: Cross) -> list[float]:
        """Each side's chance of taking the next place, in a state with a roll due."""
        strengths = list(map(self.strength, features(rules, state, range(rules.seats))))
        sides = [sum(strengths[side :: rules.sides]) for side in range(rules.sides)]
        racing = [side for side in range(rules.sides) if side not in state.placed]
        most = max([sides[side] for side in racing])
        odds = [exp(own - most) if side in racing else 0 for side, own in enumerate(sides)]
        total = fsum(odds)
        return [own / total for own in odds]


def network_for(rules: LudoRules) -> Network:
    return _load(network_name(rules))


def network_name(rules: LudoRules) -> str:
    board = "parchis" if isinstance(rules, ParchisRules) else "ludo"
    if rules.goal == QUICK_GOAL:
        return f"{board}-quick"
    return f"{board}-six" if rules.track.arms == 6 else board


@cache
def _load(name: str) -> Network:
    return Network((files(__package__) / "weights" / f"{name}.bin").read_bytes())
