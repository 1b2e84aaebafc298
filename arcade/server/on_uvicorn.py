"""Runs the site under uvicorn, behind a wrapper that limits a body's size and time."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any

import uvicorn
from django.http import HttpResponse

from . import limits

# The same as Twisted has built in.
HEAD_BYTES = 16 * 1024


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: object) -> None:
        """Stops without raising the signal again, which would end Ctrl+C in a traceback."""
        self.should_exit = True

    async def shutdown(self, sockets: Any = None) -> None:
        """Drops every connection, as daphne does, so that no slow client holds up a restart."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)
        await super().shutdown(sockets)


def configuration(application: Any, **address: Any) -> uvicorn.Config:
    return uvicorn.Config(
        partial(serve_within_limits, application),
        **address,
        backlog=limits.BACKLOG,
        workers=1,
        interface="asgi3",
        lifespan="off",
        timeout_keep_alive=limits.REQUEST_SECONDS,
        timeout_graceful_shutdown=5,
        # httptools, which uvicorn would prefer, sets no limit on a head.
        http="h11",
        h11_max_incomplete_event_size=HEAD_BYTES,
        # The app reads these itself, and knows how many proxies to trust.
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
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
    # A visitor's bad text is no fault of the site, but uvicorn logs a traceback for it.
    logging.getLogger("uvicorn.error").addFilter(lambda line: "Invalid UTF-8" not in str(line.msg))
    try:
        # Left to asyncio, a socket on `::` would take no IPv4 connections.
        listener = server.config.bind_socket()
    except SystemExit:
        return False
    listener.listen(limits.BACKLOG)
    announce()
    # `server.run` would wait for the app's background tasks, which hang or fail without Redis.
    new_loop = server.config.get_loop_factory() or asyncio.new_event_loop
    new_loop().run_until_complete(server.serve([listener]))
    return server.started


async def serve_within_limits(application: Any, scope: Any, receive: Any, send: Any) -> None:
    """Calls the application for a socket, or for a request that has arrived whole and in time."""
    # To older releases of Django, X_Forwarded_For is X-Forwarded-For.
    scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
    unread = []
    if scope["type"] == "http":
        try:
            body = await _read_body(scope, receive)
        except TimeoutError:
            body = _head(scope).refusal(408)
        except ConnectionError:
            return
        if isinstance(body, HttpResponse):
            await _refuse(body, receive, send)
            return
        unread.append({"type": "http.request", "body": body})

    async def receive_again() -> Any:
        return unread.pop() if unread else await receive()

    # In a new context, or it could inherit the language of the connection's last request.
    await asyncio.create_task(application(scope, receive_again, send), context=Context())


def _head(scope: Any) -> limits.Head:
    return limits.Head(scope["raw_path"], scope["headers"], _length(scope))


def _length(scope: Any) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


async def _read_body(scope: Any, receive: Any) -> bytes | HttpResponse:
    """The whole body, or the answer that refuses it."""
    length, seconds = _length(scope), limits.REQUEST_SECONDS
    has_two_lengths = length and b"transfer-encoding" in dict(scope["headers"])
    if has_two_lengths or not limits.has_readable_type(scope["headers"]):
        return _head(scope).refusal(400)
    if length > limits.SMALL_BYTES:
        head, seconds = _head(scope), limits.UPLOAD_SECONDS
        try:
            if not (head.may_be_upload() and await asyncio.to_thread(head.is_from_editor)):
                return head.refusal(413)
        except Exception:
            return head.refusal(503)
    body = bytearray()
    async with asyncio.timeout(seconds):
        # The first `receive` answers `Expect: 100-continue`.
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            if len(body) > max(length, limits.SMALL_BYTES):
                return _head(scope).refusal(413)
            if not message["more_body"]:
                return bytes(body)
    raise ConnectionError


async def _refuse(answer: HttpResponse, receive: Any, send: Any) -> None:
    """Answers, and drops what still arrives. Closing at once would lose the answer too."""
    headers = [(name.encode(), value.encode()) for name, value in answer.items()]
    await send({"type": "http.response.start", "status": answer.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": answer.content, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(limits.CLOSING_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
