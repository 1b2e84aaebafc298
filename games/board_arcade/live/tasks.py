"""Background work on the event loop."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from django.db import Error as DatabaseError

from board_arcade.engine.contract.rules import Refused

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

# The event loop keeps only weak references to its tasks.
_running: set["asyncio.Task[None]"] = set()


def spawn(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    """Run `work` in the background, in a context that outlives the socket or view behind it."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finish)
    return task


def _finish(task: "asyncio.Task[None]") -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        report(error)


def report(error: BaseException) -> None:
    """Logs the failure of work for which nobody is waiting."""
    if isinstance(error, DatabaseError):
        logger.warning("A background task could not use the database: %r", error)
    elif not isinstance(error, Refused):
        # A refusal comes from a broken table, which has been logged already.
        logger.error("A background task failed.", exc_info=error)


class Batcher(Generic[Item]):
    """Hands the first items to `handle` without delay, and those that arrive meanwhile together."""

    def __init__(self, handle: Callable[[list[Item]], Awaitable[None]]) -> None:
        self.handle = handle
        self.waiting: list[Item] = []
        self.is_busy = False

    def add(self, items: list[Item]) -> None:
        self.waiting += items
        if not self.is_busy:
            self.is_busy = True
            spawn(self._drain())

    async def _drain(self) -> None:
        try:
            while self.waiting:
                batch, self.waiting = self.waiting, []
                await self.handle(batch)
        finally:
            self.is_busy = False
