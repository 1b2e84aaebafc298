"""Lets long work, such as a search or a replay, share Python's lock with the rest of its process.

A busy thread keeps that lock for 5 ms at a time, and one action asks for it dozens of times.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter, sleep

RUN_SECONDS = 0.0002
# Long enough for a waiting thread to wake and take the lock.
PAUSE_SECONDS = 0.00001


class _Thread(threading.local):
    pauses_at = inf


_this_thread = _Thread()


def start_sharing() -> None:
    """Makes `give_way` pause on this thread. On others, as in a tournament, it does nothing."""
    _this_thread.pauses_at = 0


@contextmanager
def sharing() -> Iterator[None]:
    """`start_sharing` for one piece of work, on a thread that goes on to do others."""
    start_sharing()
    try:
        yield
    finally:
        _this_thread.pauses_at = inf


def give_way() -> None:
    """Lets other threads run, if this one has run for a while. A search calls it at every step."""
    if perf_counter() > _this_thread.pauses_at:
        sleep(PAUSE_SECONDS)
        _this_thread.pauses_at = perf_counter() + RUN_SECONDS
