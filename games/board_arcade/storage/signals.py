"""Tells the host of starts, endings and awaited players.

A signal is sent by the transaction that stores its cause, so it is never sent twice.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.db import connections, transaction
from django.dispatch import Signal

from board_arcade.database import app_alias

from .models import Table
from .results import MatchResult, results_of

match_started = Signal()
match_finished = Signal()
player_awaited = Signal()

# Receivers run on one thread of their own, so they stay in order and hold up no table.
_courier = ThreadPoolExecutor(1, "board-arcade-signals")


def send_on_commit(signal: Signal, table: int) -> None:
    if signal.has_listeners(MatchResult):
        _after_commit(signal, match=_result_of(table))


def send_awaited_on_commit(table: int, seat: int, reason: str) -> None:
    if player_awaited.has_listeners(MatchResult):
        match = _result_of(table)
        _after_commit(player_awaited, match=match, seat=match.seats[seat], reason=str(reason))


def wait_until_delivered() -> None:
    """Waits for the receivers, which could start no thread once Python is exiting."""
    _courier.submit(lambda: None).result()


def _result_of(table: int) -> MatchResult:
    return results_of(Table.objects.filter(pk=table))[0]


def _after_commit(signal: Signal, **arguments: Any) -> None:
    send = partial(_courier.submit, _deliver, signal, arguments)
    transaction.on_commit(send, app_alias(), robust=True)


def _deliver(signal: Signal, arguments: dict[str, Any]) -> None:
    try:
        # Django logs what a receiver raises.
        signal.send_robust(MatchResult, **arguments)
    finally:
        connections.close_all()
