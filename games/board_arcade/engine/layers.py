"""The layers of the bots' networks, in integers, so that every machine agrees on a move.

A network looks at measures, which are small numbers that describe a position. Each measure is cut
into ramps, and those are the inputs. A row of weights is one big integer with a lane for each unit,
so that a single addition serves all the units.
"""

import struct
import zlib
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from operator import getitem, mul
from typing import NamedTuple

SCALE = 2048
"""A weight is stored as a 16-bit multiple of 1/SCALE."""
FINER = 256
"""A first layer counts this much more finely, so that a weight can be spread over its ramp."""

Cuts = Sequence[Sequence[int]]
"""For each measure, the values at which its ramps begin and end."""
Shape = tuple[int, int]
"""The rows and columns of one table of weights."""
Table = list[tuple[int, ...]]


class Ramp(NamedTuple):
    """An input that is 0 until a measure passes `low`, and rises to 1 when it reaches `high`."""

    measure: int
    low: int
    high: int


def ramps_of(cuts: Cuts) -> list[Ramp]:
    return [Ramp(measure, *ends) for measure, own in enumerate(cuts) for ends in pairwise(own)]


def read_weights(packed: bytes, shapes: Sequence[Shape]) -> list[Table]:
    data = zlib.decompress(packed)
    stored = struct.Struct(f"<{sum(rows * columns for rows, columns in shapes)}h")
    if len(data) != stored.size:
        raise ValueError("The weights were made for other features. Train them again.")
    weights = iter(stored.unpack(data))
    return [[tuple(islice(weights, columns)) for _ in range(rows)] for rows, columns in shapes]


class Lanes:
    """Packs a number for each of a layer's units into one integer."""

    def __init__(self, units: int, bits: int) -> None:
        self.format = struct.Struct(f"<{units}{'i' if bits == 32 else 'q'}")
        self.top_bit = bits - 1
        self.middle = int.from_bytes(
            (1 << bits - 1).to_bytes(bits // 8, "little") * units, "little"
        )

    def pack(self, numbers: Sequence[int]) -> int:
        return (int.from_bytes(self.format.pack(*numbers), "little") ^ self.middle) - self.middle

    def unpack(self, packed: int) -> tuple[int, ...]:
        data = (packed + self.middle ^ self.middle).to_bytes(self.format.size, "little")
        return self.format.unpack(data)

    def rectified(self, packed: int) -> int:
        """`packed` with 0 in place of each negative number."""
        # Counted from the middle of its lane, a number has the top bit set unless it is negative.
        sums = packed + self.middle
        signs = sums & self.middle
        return sums & signs - (signs >> self.top_bit)


class FromMeasures:
    """Weighs measures. `unit` is what a ramp counts as at its top."""

    def __init__(self, cuts: Cuts, weights: Table, lanes: Lanes, unit: int = FINER) -> None:
        # What each value of each measure adds.
        self.tables = [[0] * (own[0] + 1) for own in cuts]
        for (measure, low, high), row in zip(ramps_of(cuts), map(lanes.pack, weights), strict=True):
            table, span = self.tables[measure], high - low
            table += [table[-1] + row * (unit * step // span) for step in range(1, span + 1)]
        for table in self.tables:
            table += table[-1:] * (256 - len(table))

    def added(self, measures: bytes, start: int) -> int:
        return sum(filter(None, map(getitem, self.tables, measures)), start)


class FromUnits:
    """Weighs the units of the layer before."""

    def __init__(self, weights: Table, lanes: Lanes) -> None:
        self.rows = list(map(lanes.pack, weights))

    def added(self, units: Iterable[int], start: int) -> int:
        return sum(map(mul, units, self.rows), start)
