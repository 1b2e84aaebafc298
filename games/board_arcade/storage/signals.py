"""Tells the host of starts and endings.

A signal is sent by the transaction that stores its log entry, so it is never sent twice.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connections, transaction
from django.dispatch import Signal

from board_arcade.database import app_alias

from .models import Table
from .results import MatchResult, results_of

match_started = Signal()
match_finished = Signal()

# Receivers run on one thread of their own, so they stay in order and hold up no table.
_courier = ThreadPoolExecutor(1, "board-arcade-signals")


def send_on_commit(signal: Signal, table: int) -> None:
    if signal.has_listeners(MatchResult):
        (result,) = results_of(Table.objects.filter(pk=table))
        send = partial(_courier.submit, _deliver, signal, result)
        transaction.on_commit(send, app_alias(), robust=True)


def wait_until_delivered() -> None:
    """Waits for the receivers, which could start no thread once Python is exiting."""
    _courier.submit(lambda: None).result()


def _deliver(signal: Signal, result: MatchResult) -> None:
    try:
        # Django logs what a receiver raises.
        signal.send_robust(MatchResult, match=result)
    finally:
        connections.close_all()
