"""Under uvicorn, limits the frames of a socket and the time that it may take to close."""

from asyncio import TimerHandle

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import DATA_OPCODES, CloseCode, Frame

from .limits import FRAMES_PER_MESSAGE


class LimitedSocket(WebSocketsSansIOProtocol):
    frames_since_message = 0
    abort_timer: TimerHandle | None = None

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and not self.handshake_complete:
            # A client must wait for the handshake's answer, and uvicorn fails if it does not.
            self.transport.abort()
        else:
            super().data_received(data)

    def handle_events(self) -> None:
        """Pings and empty fragments add nothing to a message's size, but take time and memory."""
        for event in self.conn.events:
            if isinstance(event, Frame):
                self.frames_since_message += 1
                if self.frames_since_message > FRAMES_PER_MESSAGE:
                    self.transport.abort()
                    return
                if event.fin and event.opcode in DATA_OPCODES:
                    self.frames_since_message = 0
        super().handle_events()

    def send_receive_event_to_app(self) -> None:
        """uvicorn's own stops reading after every message, and logs a traceback for bad text."""
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        if not (self.queue.empty() or self.read_paused):
            self.read_paused = True
            self.transport.pause_reading()
        if self.curr_msg_data_type == "bytes":
            self.queue.put_nowait({"type": "websocket.receive", "bytes": data})
            return
        try:
            self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
        except UnicodeDecodeError:
            if not self.conn.eof_sent:
                self.conn.fail(CloseCode.INVALID_DATA)
            self.handle_parser_exception()

    def pause_writing(self) -> None:
        """A push must not wait for one slow reader. The heartbeat drops one that has stopped."""

    async def run_asgi(self) -> None:
        await super().run_asgi()
        if not self.disconnected:
            # uvicorn waits until the client has read everything, which may be never.
            self.abort_timer = self.loop.call_later(self.close_timeout, self.transport.abort)

    def shutdown(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.abort_timer:
            self.abort_timer.cancel()
        super().connection_lost(exc)
