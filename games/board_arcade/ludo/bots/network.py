"""A value network with one hidden layer, in integers, so that every machine agrees on a move."""

import struct
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from ..rules import QUICK_GOAL, LudoRules
from ..track import PARCHIS
from .features import FEATURES

HIDDEN = 32
SCALE = 256
"""A weight is stored as a 16-bit multiple of 1/SCALE."""

UNIT = SCALE * SCALE
"""A difference of 1 in the log-odds of winning, as `Network.value` counts it."""

# A row of weights is one big integer with a 16-bit lane for each hidden unit, so a single
# addition serves all the units. Sums start from the middle of a lane, which keeps them apart.
ROW = struct.Struct(f"<{HIDDEN}h")
MIDDLE = int.from_bytes(b"\x00\x80" * HIDDEN, "little")


class Network:
    def __init__(self, data: bytes) -> None:
        """Unpacks `data`, which has a row for each feature and then the output weights."""
        if len(data) != (FEATURES + 1) * ROW.size:
            raise ValueError("The weights were made for other features. Train them again.")
        self.rows = [
            (int.from_bytes(data[start : start + ROW.size], "little") ^ MIDDLE) - MIDDLE
            for start in range(0, FEATURES * ROW.size, ROW.size)
        ]
        self.output: tuple[int, ...] = ROW.unpack(data[-ROW.size :])

    def value(self, active: Sequence[int]) -> int:
        sums = sum(map(self.rows.__getitem__, active), MIDDLE)
        # A lane's top bit is set unless its sum is negative, and negative sums count as zero.
        signs = sums & MIDDLE
        hidden = sums & signs - (signs >> 15)
        return sum(map(mul, ROW.unpack(hidden.to_bytes(ROW.size, "little")), self.output))


def network_for(rules: LudoRules) -> Network:
    return _load(weights_name(rules.track is PARCHIS, rules.goal == QUICK_GOAL))


def weights_name(parchis: bool, quick: bool) -> str:
    return ("parchis" if parchis else "ludo") + ("-quick" if quick else "") + ".bin"


@cache
def _load(name: str) -> Network:
    return Network(zlib.decompress((files(__package__) / "weights" / name).read_bytes()))
