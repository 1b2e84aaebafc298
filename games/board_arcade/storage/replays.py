"""Where this process's latest replays ended, so that the next can go on from there.

Every reader still fetches the table's row, its names and the end of
its log, and starts again from the first entry if they do not agree with what was kept.
"""

import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from board_arcade import timing
from board_arcade.matches.entries import Entry
from board_arcade.matches.state import Header, Match

MOST_TABLES = 500
# Enough for a polling page to animate the plays that it has missed.
STATES_KEPT = 10


class Replay(NamedTuple):
    entries: list[Entry]
    states: list[Match]
    """The match after each of `entries`. They hold no names, which can be erased."""
    begun_at: float

    @property
    def unchecked(self) -> int:
        """How many entries come before `entries`."""
        return self.entries[0].number - 1

    def agrees_with(self, header: Header, entries: list[Entry]) -> bool:
        """It does not after a rollback, or once a backup has been restored."""
        return self.states[0].header == header and self.entries == entries[: len(self.entries)]


_kept: OrderedDict[int, Replay] = OrderedDict()
_lock = threading.Lock()


def find(table: int) -> Replay | None:
    replay = _kept.get(table)
    return replay if replay and time.monotonic() < replay.begun_at + timing.REPLAY else None


def keep(table: int, replay: Replay) -> None:
    entries, states, begun_at = replay
    with _lock:
        _kept[table] = Replay(entries[-STATES_KEPT:], states[-STATES_KEPT:], begun_at)
        _kept.move_to_end(table)
        if len(_kept) > MOST_TABLES:
            _kept.popitem(last=False)


def keep_ending(match: Match, entry: Entry) -> None:
    """From a live table, which has the state without a replay."""
    replay = Replay([entry._replace(name=None)], [match._replace(names={})], time.monotonic())
    keep(match.header.id, replay)


def forget_all() -> None:
    with _lock:
        _kept.clear()
