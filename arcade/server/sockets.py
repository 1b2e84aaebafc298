"""Limits the frames of a socket, which the app never sees. It limits whole messages itself."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MESSAGE_BYTES = 16 * 1024
FRAMES_PER_MESSAGE = 100


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Pings and empty fragments add nothing to a message's size, but take time and memory."""

    frames_since_message = 0

    def onFrameBegin(self) -> None:
        self.frames_since_message += 1
        if self.frames_since_message > FRAMES_PER_MESSAGE:
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def onMessage(self, *args: Any) -> None:
        self.frames_since_message = 0
        super().onMessage(*args)
