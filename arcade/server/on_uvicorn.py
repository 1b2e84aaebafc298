"""Runs the site under uvicorn.

It has a new event loop, which is uvloop's if cli.py found that. Importing daphne makes a loop and
a reactor too, but nothing starts them.
"""

import asyncio
from collections.abc import Callable
from types import FrameType
from typing import Any

import uvicorn

from .limits import BACKLOG, HEAD_BYTES, MESSAGE_BYTES
from .uvicorn_http import LimitedConnection
from .uvicorn_sockets import LimitedSocket

STOPPING_SECONDS = 5


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn would raise the signal again afterwards, and Ctrl+C would end in a traceback."""
        self.should_exit = True


def configuration(application: Any, **address: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        **address,
        backlog=BACKLOG,
        workers=1,
        interface="asgi3",
        lifespan="off",
        timeout_graceful_shutdown=STOPPING_SECONDS,
        http=LimitedConnection,
        h11_max_incomplete_event_size=HEAD_BYTES,
        # Or a request would inherit the language and thread of the one before it.
        reset_contextvars=True,
        # The app reads these itself, and knows how many proxies to trust.
        proxy_headers=False,
        server_header=False,
        ws=LimitedSocket,
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,
        # The app's heartbeat finds dead sockets.
        ws_ping_interval=None,
        # Below this level uvicorn logs paths, which hold room codes, and each malformed request.
        log_level="error",
        log_config=None,
        access_log=False,
    )


def run(application: Any, host: str, port: int, announce: Callable[[], None]) -> bool:
    """Serves until a signal stops it, and says whether it could listen."""
    server = Server(configuration(application, host=host, port=port))
    try:
        # Left to asyncio, a socket on `::` would take no IPv4 connections.
        listener = server.config.bind_socket()
    except SystemExit:
        return False
    listener.listen(BACKLOG)
    announce()
    # `server.run` would wait for the app's background tasks, which hang or fail without Redis.
    asyncio.new_event_loop().run_until_complete(server.serve([listener]))
    return server.started
