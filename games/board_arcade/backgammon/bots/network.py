"""A network with one hidden layer that judges a board for the seat that has just moved."""

import struct
import zlib
from functools import cache
from importlib.resources import files
from math import tanh
from operator import getitem, mul

from board_arcade.engine.sharing import give_way

from ..moves import Board
from ..state import score
from .features import CUTS, RAMPS, features

HIDDEN = 128
OUTCOMES = 5
"""The chances of a win, of winning a gammon and a backgammon, and of losing each of those."""

SCALE = 2048
"""A weight is stored as a 16-bit multiple of 1/SCALE."""
FINER = 256
"""The hidden units count this much more finely, so that a weight can be spread over its ramp."""

STORED = struct.Struct(f"<{(len(RAMPS) + 1) * HIDDEN + (HIDDEN + 1) * OUTCOMES}h")
"""A row for each ramp and one of biases, and then the same for each hidden unit."""

# A row of weights is one big integer with a lane for each unit, so that a single addition serves
# all the units. Sums start from the middle of a lane, which keeps them apart.
HIDDEN_LANES = struct.Struct(f"<{HIDDEN}i")
HIDDEN_MIDDLE = int.from_bytes(b"\0\0\0\x80" * HIDDEN, "little")
OUTCOME_LANES = struct.Struct(f"<{OUTCOMES}q")
OUTCOME_MIDDLE = int.from_bytes(b"\0\0\0\0\0\0\0\x80" * OUTCOMES, "little")


class Network:
    def __init__(self, packed: bytes) -> None:
        data = zlib.decompress(packed)
        if len(data) != STORED.size:
            raise ValueError("The weights were made for other features. Train them again.")
        weights, split = STORED.unpack(data), (len(RAMPS) + 1) * HIDDEN
        *rows, bias = _rows(weights[:split], HIDDEN_LANES, HIDDEN_MIDDLE)
        self.hidden_start = HIDDEN_MIDDLE + bias * FINER
        *self.outputs, bias = _rows(weights[split:], OUTCOME_LANES, OUTCOME_MIDDLE)
        self.outcome_start = OUTCOME_MIDDLE + bias * SCALE * FINER
        # What each value of each measure adds to the hidden units.
        self.tables = [[0] * (cuts[0] + 1) for cuts in CUTS]
        for (measure, low, high), row in zip(RAMPS, rows, strict=True):
            table = self.tables[measure]
            table += [
                table[-1] + row * (FINER * step // (high - low))
                for step in range(1, high - low + 1)
            ]
        for table in self.tables:
            table += table[-1:] * (256 - len(table))

    def equity(self, board: Board) -> float:
        """The score that the seat can expect, less its rival's."""
        give_way()
        if won := score(*board):
            return won
        win, gammon, backgammon, lost_gammon, lost_backgammon = self._outcomes(board)
        return win + (gammon + backgammon - lost_gammon - lost_backgammon) / 2

    def chance(self, board: Board) -> float:
        """The seat's chance of winning, by any score."""
        return 1.0 if score(*board) else (self._outcomes(board)[0] + 1) / 2

    def _outcomes(self, board: Board) -> list[float]:
        """Twice the chance of each outcome, less 1."""
        sums = sum(filter(None, map(getitem, self.tables, features(board))), self.hidden_start)
        # A lane's top bit is set unless its sum is negative, and negative sums count as zero.
        signs = sums & HIDDEN_MIDDLE
        positive = sums & signs - (signs >> 31)
        hidden = HIDDEN_LANES.unpack(positive.to_bytes(HIDDEN_LANES.size, "little"))
        lanes = sum(map(mul, hidden, self.outputs), self.outcome_start) ^ OUTCOME_MIDDLE
        return [
            tanh(odds / (2 * SCALE * SCALE * FINER))
            for odds in OUTCOME_LANES.unpack(lanes.to_bytes(OUTCOME_LANES.size, "little"))
        ]


def _rows(weights: tuple[int, ...], lanes: struct.Struct, middle: int) -> list[int]:
    width = middle.bit_count()
    return [
        (int.from_bytes(lanes.pack(*weights[start : start + width]), "little") ^ middle) - middle
        for start in range(0, len(weights), width)
    ]


@cache
def shipped() -> Network:
    return Network((files(__package__) / "weights.bin").read_bytes())
