"""A socket under daphne. It limits frames, which the app never sees, and sends pushes directly."""

from struct import pack
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from .limits import FRAMES_PER_MESSAGE


def _frame(payload: bytes, binary: bool) -> bytes:
    """A whole message from a server, as in RFC 6455, section 5.2."""
    kind, size = 0x82 if binary else 0x81, len(payload)
    if size < 126:
        return pack("!BB", kind, size) + payload
    if size < 2**16:
        return pack("!BBH", kind, 126, size) + payload
    return pack("!BBQ", kind, 127, size) + payload


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Pings and empty fragments add nothing to a message's size, but take time and memory."""

    frames_since_message = 0
    has_fallen_behind = False

    def onFrameBegin(self) -> None:
        self.frames_since_message += 1
        if self.frames_since_message > FRAMES_PER_MESSAGE:
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """autobahn is slow at this, and would apply the limit on what arrives to a push too."""
        if self.state == self.STATE_OPEN:
            self.sendData(_frame(content if binary else content.encode(), binary))

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Twisted would first wait for the event loop to say that the socket is writable."""
        if not self.has_fallen_behind and self.transport.connected:
            sent = self.transport.writeSomeData(data)
            if sent == len(data):
                return
            # From now on Twisted's buffer keeps the order, and Twisted deals with any error.
            self.has_fallen_behind = True
            data = data[sent:] if isinstance(sent, int) else data
        self.transport.write(data)

    def dataReceived(self, data: bytes) -> None:
        """Skips a debug line, which autobahn formats whether or not it is logged."""
        self._dataReceived(data)

    def onMessage(self, *args: Any) -> None:
        self.frames_since_message = 0
        super().onMessage(*args)
