"""The worker's one database thread. Whatever arrives during a commit joins the next."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, OperationalError, connections

from board_arcade.database import app_connection
from board_arcade.matches.decide import Decision
from board_arcade.storage import notices, store

from .tasks import Batcher

Result = TypeVar("Result")

Waiting = tuple[Decision, "asyncio.Future[None]"]

RECONNECT_PAUSE_SECONDS = 1
# Every worker has to read every notice, so a few long ones are cheaper than many short ones.
SECONDS_BETWEEN_NOTICES = 0.025


class Database:
    def __init__(self, worker: str) -> None:
        self.worker = worker
        # Not database_sync_to_async: its single thread is shared with the host's consumers.
        self.thread = ThreadPoolExecutor(1, "board-arcade-database")
        self.commits = Batcher(self._commit)
        self.announcements = Batcher(self._announce)
        self.reconnect_at: float | None = 0
        """None while connected."""

    async def call(self, function: Callable[..., Result], *args: Any) -> Result:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.thread, self._with_recovery, function, *args)

    def _with_recovery(self, function: Callable[..., Result], *args: Any) -> Result:
        was_connected = self.reconnect_at is None
        if self.reconnect_at is not None:
            self._connect(self.reconnect_at)
        try:
            return function(*args)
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

    async def append(self, decision: Decision) -> None:
        committed = asyncio.get_running_loop().create_future()
        self.commits.add([(decision, committed)])
        await committed

    async def _commit(self, batch: list[Waiting]) -> None:
        try:
            await self.call(store.append, [decision for decision, _ in batch])
        except Exception as error:
            if len(batch) > 1:
                # One table's conflict must not fail the others.
                for waiting in batch:
                    await self._commit([waiting])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for _, committed in batch:
            if not committed.done():
                committed.set_result(None)
        if notices.shared_layer():
            self.announcements.add([(match.header.id, match.version) for (match, _, _), _ in batch])

    async def _announce(self, versions: notices.Versions) -> None:
        # Only the latest version of each table is worth sending.
        await notices.tell_other_workers(list(dict(versions).items()), self.worker)
        await asyncio.sleep(SECONDS_BETWEEN_NOTICES)


def _close_other_connections() -> None:
    """A result's users may come from another database, whose connection must not be kept."""
    if len(opened := connections.all(initialized_only=True)) > 1:
        for connection in opened:
            if connection is not app_connection():
                connection.close()
