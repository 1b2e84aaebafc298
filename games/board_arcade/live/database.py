"""The worker's one database thread. Whatever arrives during a commit joins the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.db import Error, OperationalError, connections

from board_arcade import timing
from board_arcade.database import Locked, app_connection
from board_arcade.matches.commands import Uptime
from board_arcade.storage import notices, store, uptime
from board_arcade.web import outages

from .tasks import Batcher

Item = TypeVar("Item")
Result = TypeVar("Result")

Waiting = tuple[store.Order, "asyncio.Future[store.Outcome]"]

RECONNECT_PAUSE_SECONDS = 1
# Every worker has to read every notice, so a few long ones are cheaper than many short ones.
SECONDS_BETWEEN_NOTICES = 0.025
# Queries share the thread with commits, so each names few enough rows to be quick.
QUERY_SIZE = 250
LONGEST_PAUSE_SECONDS = 0.5


class Database:
    def __init__(self, worker: str) -> None:
        self.worker = worker
        # Not database_sync_to_async: its single thread is shared with the host's consumers.
        self.thread = ThreadPoolExecutor(1, "board-arcade-database")
        self.commits = Batcher(self._commit)
        self.announcements = Batcher(self._announce)
        self.calls = asyncio.Semaphore(2)
        self.has_others = notices.shared_layer() is not None
        self.retrying = asyncio.Lock()
        self.reconnect_at: float | None = 0
        """None while connected."""

    async def call(self, function: Callable[..., Result], *args: Any) -> Result:
        """Runs a function on the thread. Only two wait there, so that commits overtake a crowd."""
        async with self.calls:
            return await self._on_thread(function, *args)

    async def _on_thread(self, function: Callable[..., Result], *args: Any) -> Result:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.thread, self._with_recovery, function, *args)

    async def write(self, function: Callable[..., Result], *args: Any) -> Result:
        """Calls a function that gives up on a locked row, and tries it again if it does."""
        return await self._until_unlocked(
            partial(self.call, partial(function, hardly_waits=True), *args)
        )

    async def _until_unlocked(self, attempt: Callable[[], Awaitable[Result]]) -> Result:
        """Waits between attempts here, so that the thread is free for other tables meanwhile."""
        give_up_at, pause = time.monotonic() + timing.LOCK_PATIENCE, 0.01
        with suppress(Locked):
            return await attempt()
        while time.monotonic() < give_up_at:
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            # One at a time, so that a healthy table waits for one of these at most.
            async with self.retrying:
                with suppress(Locked):
                    return await attempt()
        raise Locked("A row stayed locked.")

    def _with_recovery(self, function: Callable[..., Result], *args: Any) -> Result:
        was_connected = self.reconnect_at is None
        if self.reconnect_at is not None:
            self._connect(self.reconnect_at)
        try:
            return function(*args)
        except Locked:
            raise
        except Error:
            # No request ever ends on this thread, so nothing else would drop a broken connection.
            self.reconnect_at = 0
            connection = app_connection()
            is_stale = was_connected and not (connection.connection and connection.is_usable())
            connections.close_all()
            if not is_stale:
                raise
        finally:
            _close_other_connections()
        # Try once more on a new connection. If the first append did commit, this one conflicts.
        return self._with_recovery(function, *args)

    def _connect(self, not_before: float) -> None:
        # A failed attempt takes seconds, so the calls queued behind it fail at once.
        if time.monotonic() < not_before:
            raise OperationalError("The database could not be reached a moment ago.")
        try:
            app_connection().ensure_connection()
        except Error:
            self.reconnect_at = time.monotonic() + RECONNECT_PAUSE_SECONDS
            raise
        self.reconnect_at = None

    async def pulse(self, is_busy: bool = True) -> Uptime:
        """Records that the worker is up. It skips the queue, so a crowd is not an outage."""
        beat = partial(uptime.read, self.worker, is_busy, hardly_waits=True)
        try:
            return await self._until_unlocked(partial(self._on_thread, beat))
        except Error as error:
            outages.note(error)
            raise

    async def carry_out(self, order: store.Order) -> store.Outcome:
        return await self._until_unlocked(partial(self._join_next_commit, order))

    def _join_next_commit(self, order: store.Order) -> "asyncio.Future[store.Outcome]":
        committed = asyncio.get_running_loop().create_future()
        self.commits.add([(order, committed)])
        return committed

    async def _commit(self, batch: list[Waiting]) -> None:
        try:
            outcomes = await self._on_thread(store.carry_out, [x for x, _ in batch], self.worker)
        except Exception as error:
            if len(batch) > 1:
                # One table's trouble must not fail the others.
                for waiting in batch:
                    await self._commit([waiting])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (order, committed), outcome in zip(batch, outcomes, strict=True):
            if not committed.done():
                committed.set_result(outcome)
            if self.has_others and (match := outcome.decision.match) is not order.match:
                self.announcements.add([(match.header.id, match.version)])

    async def _announce(self, versions: notices.Versions) -> None:
        # Only the latest version of each table is worth sending.
        await notices.tell_other_workers(list(dict(versions).items()), self.worker)
        await asyncio.sleep(SECONDS_BETWEEN_NOTICES)


def chunks(items: Sequence[Item], size: int = QUERY_SIZE) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _close_other_connections() -> None:
    """Closes this thread's connections to other databases, such as that of the host's users."""
    if len(opened := connections.all(initialized_only=True)) > 1:
        for connection in opened:
            if connection is not app_connection():
                connection.close()
