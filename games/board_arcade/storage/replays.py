"""The state in which this process's last replay of each table ended, so the next can go on from it.

Every reader still fetches the table's row, its names and the end of its log, and starts again
from the first entry if they do not agree with what was kept.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from board_arcade import timing
from board_arcade.matches.entries import Entry
from board_arcade.matches.state import Match

MOST_TABLES = 500
ENTRIES_COMPARED = 10


class Replay(NamedTuple):
    match: Match
    """It holds no names, because they can be erased."""
    last_entries: list[Entry]
    begun_at: float


_kept: OrderedDict[int, Replay] = OrderedDict()
_lock = threading.Lock()


def find(table: int) -> Replay | None:
    replay = _kept.get(table)
    return replay if replay and time.monotonic() < replay.begun_at + timing.REPLAY else None


def keep(match: Match, entries: Sequence[Entry], begun_at: float) -> None:
    last_entries = [entry._replace(name=None) for entry in entries[-ENTRIES_COMPARED:]]
    replay = Replay(match._replace(names={}), last_entries, begun_at)
    with _lock:
        _kept[match.header.id] = replay
        _kept.move_to_end(match.header.id)
        if len(_kept) > MOST_TABLES:
            _kept.popitem(last=False)


def forget_all() -> None:
    with _lock:
        _kept.clear()
