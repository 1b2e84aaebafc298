"""Under uvicorn, limits the size of a request and the time that it may take to arrive."""

from asyncio import TimerHandle, Transport, to_thread
from contextlib import suppress
from contextvars import Context
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from . import bodies
from .limits import CLOSING_SECONDS, HEAD_BYTES, REQUEST_SECONDS, UPLOAD_SECONDS


class LimitedConnection(H11Protocol):
    """One HTTP connection. The application is called only when a request has arrived whole."""

    timer: TimerHandle | None = None
    is_ending = is_backed_up = False

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app = self.serve
        self.await_request()

    def await_request(self) -> None:
        self.is_idle, self.is_chunked = True, False
        self.target, self.headers, self.length, self.received = b"", [], 0, 0
        self.set_deadline(REQUEST_SECONDS, self.transport.abort)

    def begin_request(self) -> None:
        if self.is_idle:
            self.is_idle = False
            self.set_deadline(REQUEST_SECONDS, self.refuse, 408)

    def data_received(self, data: bytes) -> None:
        if self.is_ending or self.conn.their_state is h11.MUST_CLOSE:
            return
        self.begin_request()
        if self.is_chunked:
            # Counted as sent, because a chunk's framing can be far longer than its content.
            self.received += len(data)
        super().data_received(data)
        if self.conn.their_state is h11.SEND_BODY and self.received > bodies.SMALL_BYTES:
            self.refuse(413)

    def _should_upgrade(self) -> bool:
        """uvicorn asks this as soon as it has a request's head."""
        self.begin_request()
        named = dict(self.headers)
        self.target = self.scope["raw_path"]
        self.length = int(named.get(b"content-length", 0))
        self.is_chunked = b"transfer-encoding" in named
        return self.has_good_head() and super()._should_upgrade()

    def has_good_head(self) -> bool:
        # h11 measures a head only while it is incomplete.
        size = len(self.target) + len(self.scope["query_string"])
        size += sum(len(name) + len(value) + len(b": \r\n") for name, value in self.headers)
        has_two_lengths = self.is_chunked and self.length
        return size <= HEAD_BYTES and not has_two_lengths and bodies.has_readable_type(self.headers)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self.clear_deadline()
        # The socket must not inherit the context of an earlier request on this connection.
        Context().run(super().handle_websocket_upgrade, event)

    async def serve(self, scope: Any, receive: Any, send: Any) -> None:
        cycle = self.cycle
        if not self.has_good_head():
            self.refuse(400)
        elif self.length > bodies.SMALL_BYTES:
            await self.decide_upload()
        unread = [{"type": "http.request", "body": await self.read_body(receive)}]
        if self.is_ending:
            return
        self.clear_deadline()
        if self.conn.trailing_data[0]:
            self.flow.pause_reading()
        if self.is_backed_up:
            # Answers must not pile up for a client that has stopped reading them.
            cycle.keep_alive = False
        # To older releases of Django, X_Forwarded_For is X-Forwarded-For.
        scope["headers"] = [header for header in self.headers if b"_" not in header[0]]

        async def receive_whole() -> dict[str, Any]:
            if unread:
                return unread.pop()
            # uvicorn's own `receive` would read on, however many requests are already waiting.
            while not (cycle.disconnected or cycle.response_complete):
                cycle.message_event.clear()
                await cycle.message_event.wait()
            return {"type": "http.disconnect"}

        try:
            await self.config.loaded_app(scope, receive_whole, send)
        finally:
            if not (cycle.disconnected or cycle.response_complete):
                self.set_deadline(CLOSING_SECONDS, self.transport.abort)

    async def decide_upload(self) -> None:
        if not (head := self.head()).may_be_upload():
            self.refuse(413)
            return
        self.flow.pause_reading()
        try:
            if not await to_thread(head.is_from_editor):
                self.refuse(413)
        except Exception:
            self.refuse(503)
        if not self.is_ending:
            self.set_deadline(UPLOAD_SECONDS, self.refuse, 408)

    async def read_body(self, receive: Any) -> bytes:
        """The first `receive` answers `Expect: 100-continue`."""
        body, has_more = bytearray(), True
        while has_more and not self.is_ending:
            message = await receive()
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            if self.is_chunked and len(body) > bodies.SMALL_BYTES:
                self.refuse(413)
        return bytes(body)

    def on_response_complete(self) -> None:
        self.await_request()
        super().on_response_complete()
        # This timer would wait until the client has read everything, which may be never.
        self._unset_keepalive_if_required()

    def pause_writing(self) -> None:
        """As under daphne, an answer is buffered, so that no view waits for a slow reader."""
        self.is_backed_up = True

    def resume_writing(self) -> None:
        self.is_backed_up = False

    def head(self) -> bodies.Head:
        return bodies.Head(self.target, self.headers, self.length)

    def send_400_response(self, msg: str) -> None:
        self.refuse(400)

    def refuse(self, status: int) -> None:
        """Reads on and drops the rest, because closing at once would lose the answer too."""
        if self.is_ending:
            return
        self.is_ending = True
        self.set_deadline(CLOSING_SECONDS, self.transport.abort)
        if self.cycle:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        if not self.transport.is_closing():
            self.transport.write(self.head().refusal(status))
            self.flow.resume_reading()
            # The client may have gone already.
            with suppress(OSError):
                self.transport.write_eof()

    def shutdown(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_ending = True
        self.clear_deadline()
        super().connection_lost(exc)

    def set_deadline(self, seconds: float, *call: Any) -> None:
        self.clear_deadline()
        # With a context of its own, the timer keeps no finished request in memory.
        self.timer = self.loop.call_later(seconds, *call, context=Context())

    def clear_deadline(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None
