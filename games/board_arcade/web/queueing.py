"""Lets a crowd of requests through a few at a time.

Django gives each request a new thread. Hundreds of those would take the interpreter, and SQLite's
one write lock, away from the live tables.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from board_arcade import timing

Application = Callable[[Any, Any, Any], Awaitable[None]]

AT_ONCE = 2
# Those who are playing, and monitors, have a queue of their own.
URGENT_PATH = re.compile(r"/(tables/[0-9A-Z]+/(act|part|pass|steps|hint)|health)/\Z")


class RequestQueue:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.turns = {is_urgent: asyncio.Semaphore(AT_ONCE) for is_urgent in (False, True)}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        turns = self.turns[bool(URGENT_PATH.search(scope["path"]))]
        await turns.acquire()
        # A slow request goes on beside the others, so that they need not wait for it.
        turn = asyncio.create_task(asyncio.sleep(timing.REQUEST_TURN))
        turn.add_done_callback(lambda _: turns.release())

        async def end_turn_and_send(message: Any) -> None:
            # Nor need they wait for a slow reader, or for work that the view has left running.
            turn.cancel()
            await send(message)

        try:
            await self.application(scope, receive, end_turn_and_send)
        finally:
            turn.cancel()
