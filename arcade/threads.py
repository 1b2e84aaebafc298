"""Serves requests on threads that last, where Django would start one for each.

A new thread needs a new connection to SQLite, and the two cost more than half of a poll. The app's
queue cannot do this for every host, because a view must then leave no work running behind it.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

MOST_IDLE = 6


class LastingThreadsHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread, is_free = self.idle.pop() if self.idle else ThreadPoolExecutor(1), False
        try:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
            # The thread of a request that was cancelled may still be busy with it.
            is_free = True
        finally:
            if is_free and len(self.idle) < MOST_IDLE:
                self.idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)
