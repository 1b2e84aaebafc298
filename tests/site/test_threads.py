"""The ready-made site serves requests on a few threads that last."""

import asyncio
import threading

import pytest
from asgiref.sync import sync_to_async

from arcade.threads import MOST_IDLE, LastingThreadsHandler
from tests.support.servers import wait_until


class Handler(LastingThreadsHandler):
    """Each request notes its thread, and then waits for `may_end`."""

    def __init__(self):
        super().__init__()
        self.threads, self.may_end = [], asyncio.Event()

    async def handle(self, scope, receive, send):
        self.threads.append(await sync_to_async(threading.current_thread)())
        await self.may_end.wait()

    async def begin(self, count):
        wanted = len(self.threads) + count
        tasks = [asyncio.create_task(self({"type": "http"}, None, None)) for _ in range(count)]
        while len(self.threads) < wanted:
            await asyncio.sleep(0.001)
        return tasks


def test_a_crowd_has_a_thread_each_and_a_few_of_them_serve_the_next():
    async def serve():
        handler = Handler()
        crowd = await handler.begin(20)
        handler.may_end.set()
        await asyncio.gather(*crowd)
        await asyncio.gather(*await handler.begin(MOST_IDLE))
        return handler

    threads = (handler := asyncio.run(serve())).threads
    assert len(set(threads[:20])) == len(set(threads)) == 20
    wait_until(
        lambda: sum(each.is_alive() for each in set(threads)) == len(handler.idle) == MOST_IDLE
    )


def test_the_thread_of_a_cancelled_request_is_not_used_again():
    async def serve():
        handler = Handler()
        (request,) = await handler.begin(1)
        request.cancel()
        with pytest.raises(asyncio.CancelledError):
            await request
        return handler

    handler = asyncio.run(serve())
    assert handler.idle == []
    wait_until(lambda: not handler.threads[0].is_alive())
