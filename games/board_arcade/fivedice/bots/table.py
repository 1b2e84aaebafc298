"""The mean score that best play still gets from each set of empty boxes.

`python -m training.five_dice` writes `table.bin` with `work_out`.
"""

import struct
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from ..boxes import BOXES
from .turns import Plan, plan_for

FILE = "table.bin"
ROWS = 2 ** len(BOXES)
LAYOUT = struct.Struct(f"<{ROWS}d")


def work_out(rows: int = ROWS) -> list[float]:
    """A row's number has a bit for each empty box, so it needs only the rows before it."""
    means = [0.0]
    for row in range(1, rows):
        empty = [box for box in range(len(BOXES)) if row >> box & 1]
        means.append(_plan(means, empty).mean)
    return means


@cache
def stored() -> Sequence[float]:
    return LAYOUT.unpack(files(__package__).joinpath(FILE).read_bytes())


def mean_from(empty: Sequence[int]) -> float:
    return stored()[_row(empty)]


def best_plan(empty: Sequence[int]) -> Plan:
    return _plan(stored(), empty)


def _plan(means: Sequence[float], empty: Sequence[int]) -> Plan:
    row = _row(empty)
    return plan_for(tuple((box, means[row ^ 1 << box]) for box in empty))


def _row(empty: Sequence[int]) -> int:
    return sum(1 << box for box in empty)
