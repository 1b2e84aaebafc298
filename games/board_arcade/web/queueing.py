"""Lets a crowd of requests through a few at a time, on threads that are used again.

Django gives each request a new thread. Hundreds of those would take the interpreter, and SQLite's
one write lock, away from the live tables.
"""

import asyncio
import contextvars
import re
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.db import connections

from board_arcade import timing

Application = Callable[[Any, Any, Any], Awaitable[None]]

AT_ONCE = 2
MOST_IDLE_THREADS = 6
# Those who are playing, and monitors, have a queue of their own.
URGENT_PATH = re.compile(r"/(tables/[0-9A-Z]+/(act|part|pass|steps|hint)|health)/\Z")


class Lane:
    """A thread. Django runs a request's blocking code on it if the request has its context."""

    def __init__(self) -> None:
        self.context = contextvars.Context()
        self.stack = AsyncExitStack()

    async def run(self, work: Callable[..., Any], *args: Any) -> None:
        await asyncio.create_task(work(*args), context=self.context.copy())

    async def open(self) -> None:
        entering = self.stack.enter_async_context(ThreadSensitiveContext())
        await asyncio.create_task(entering, context=self.context)

    async def close(self) -> None:
        await self.run(sync_to_async(connections.close_all))
        await asyncio.create_task(self.stack.aclose(), context=self.context)


class RequestQueue:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.turns = {is_urgent: asyncio.Semaphore(AT_ONCE) for is_urgent in (False, True)}
        self.idle: list[Lane] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        turns = self.turns[bool(URGENT_PATH.search(scope["path"]))]
        await turns.acquire()
        # A slow request goes on beside the others, so that they need not wait for it.
        turn = asyncio.create_task(asyncio.sleep(timing.REQUEST_TURN))
        turn.add_done_callback(lambda _: turns.release())
        try:
            await self._serve(scope, receive, send)
        finally:
            turn.cancel()

    async def _serve(self, *request: Any) -> None:
        if self.idle:
            lane = self.idle.pop()
        else:
            await (lane := Lane()).open()
        try:
            await lane.run(self.application, *request)
        except BaseException:
            # The thread of a cancelled request may still be busy with it.
            await lane.close()
            raise
        if len(self.idle) < MOST_IDLE_THREADS:
            self.idle.append(lane)
        else:
            await lane.close()
