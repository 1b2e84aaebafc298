"""The worker's one database thread. Whatever arrives during a commit joins the next."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connections

from .. import broadcast, store
from ..decide import Decision
from .tasks import spawn

Result = TypeVar("Result")

Waiting = tuple[Decision, "asyncio.Future[None]"]


class Database:
    def __init__(self, worker: str) -> None:
        self.worker = worker
        # Not database_sync_to_async: its single thread is shared with the host's consumers.
        self.thread = ThreadPoolExecutor(1, "board-arcade-database")
        self.waiting: list[Waiting] = []
        self.is_committing = False

    async def call(self, function: Callable[..., Result], *args: Any) -> Result:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.thread, _with_recovery, function, *args)

    async def append(self, decision: Decision) -> None:
        committed = asyncio.get_running_loop().create_future()
        self.waiting.append((decision, committed))
        if not self.is_committing:
            self.is_committing = True
            spawn(self._commit_waiting())
        await committed

    async def _commit_waiting(self) -> None:
        try:
            while self.waiting:
                batch, self.waiting = self.waiting, []
                await self._commit(batch)
        finally:
            self.is_committing = False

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
        if broadcast.shared_layer():
            versions = [(match.header.id, match.version) for (match, _, _), _ in batch]
            spawn(broadcast.tell_other_workers(versions, self.worker))


def _with_recovery(function: Callable[..., Result], *args: Any) -> Result:
    try:
        return function(*args)
    except Error:
        # No request ever ends on this thread, so nothing else would drop a broken connection.
        connections.close_all()
        raise
