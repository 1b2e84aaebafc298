"""Limits the frames of a socket, which the app never sees. It limits whole messages itself."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MESSAGE_BYTES = 16 * 1024
FRAMES_PER_MESSAGE = 100


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Pings and empty fragments add nothing to a message's size, but take time and memory."""

    frames_since_message = 0
    maxMessagePayloadSize: int

    def onFrameBegin(self) -> None:
        self.frames_since_message += 1
        if self.frames_since_message > FRAMES_PER_MESSAGE:
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        """The size limit is meant for what arrives, but autobahn would drop a large push too."""
        limit = self.maxMessagePayloadSize
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit

    def onMessage(self, *args: Any) -> None:
        self.frames_since_message = 0
        super().onMessage(*args)
