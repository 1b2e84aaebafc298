"""Runs the site under daphne, which stores a whole request before the application hears of it.

So the limits are set in subclasses of its protocols. They use private names of Twisted, autobahn
and daphne, whose versions pyproject.toml bounds.
"""

import logging
import selectors
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from . import limits

logger = logging.getLogger(__name__)

FRAMES_PER_MESSAGE = 100
# Windows has only select(), which fails past 512 sockets. Redis and the loop itself need a few.
MOST_CONNECTIONS = 480 if issubclass(selectors.DefaultSelector, selectors.SelectSelector) else None
FULL = "Refused a connection: on Windows daphne can hold only %d. For more, use --server uvicorn."


def run(application: Any, host: str, port: int, announce: Callable[[], None]) -> bool:
    """Serves until a signal stops it, and says whether it could listen."""

    def ready() -> None:
        # daphne has made its factories by now, and has accepted no connection yet.
        server.http_factory.protocol = LimitedChannel
        server.ws_factory.protocol = LimitedSocket
        announce()

    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = Server(
        application,
        endpoints=[f"{endpoint}:backlog={limits.BACKLOG}"],
        websocket_max_message_size=limits.MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.run()
    return bool(server.listening_addresses)


class LimitedChannel(HTTPChannel):  # type: ignore[misc]
    """An HTTP connection that limits the size of each request, and its time to arrive."""

    deadline: Any = None
    is_ending = False

    def connectionMade(self) -> None:
        super().connectionMade()
        if (
            MOST_CONNECTIONS
            and len({*reactor.getReaders(), *reactor.getWriters()}) > MOST_CONNECTIONS
        ):
            logger.warning(FULL, MOST_CONNECTIONS)
            self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        if self.is_ending:
            return
        if not (self.deadline or self._handlingRequest):
            self.set_deadline(limits.REQUEST_SECONDS, self.refuse, 408)
        super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if not self.is_ending:
            super().lineReceived(line)

    def allHeadersReceived(self) -> None:
        self.allowed, self.received, self.owes_continue = limits.SMALL_BYTES, 0, False
        request = self.requests[-1]
        # Twisted would keep a body on disk, and parse it on the event loop for nobody to read.
        request.gotLength = lambda length: None
        request.content, request._parsePOSTFormSubmission = BytesIO(), False
        # daphne would let any visitor move the whole site under another path.
        request.requestHeaders.removeHeader(b"Daphne-Root-Path")
        super().allHeadersReceived()
        if not limits.has_readable_type(self.header_pairs()):
            self.refuse(400)
        elif (self.length or 0) <= self.allowed:
            self.invite_body()
        elif (head := self.head()).may_be_upload():
            self.transport.pauseProducing()
            deferToThread(head.is_from_editor).addBoth(self.decide_upload)
        else:
            self.refuse(413)

    def head(self) -> limits.Head:
        return limits.Head(getattr(self, "_path", b""), self.header_pairs(), self.length)

    def header_pairs(self) -> limits.Headers:
        named = self.requests[-1].requestHeaders.getAllRawHeaders() if self.requests else []
        return [(name, value) for name, values in named for value in values]

    def _send100Continue(self) -> None:
        """Holds back "100 Continue" until the body is known to be allowed."""
        self.owes_continue = True

    def invite_body(self) -> None:
        if self.owes_continue:
            super()._send100Continue()

    def decide_upload(self, is_from_editor: bool | Failure) -> None:
        if self.is_ending:
            return
        if is_from_editor is not True:
            self.refuse(503 if isinstance(is_from_editor, Failure) else 413)
            return
        self.allowed = self.length
        self.set_deadline(limits.UPLOAD_SECONDS, self.refuse, 408)
        self.invite_body()
        self.transport.resumeProducing()

    def rawDataReceived(self, data: bytes) -> None:
        if self.is_ending:
            return
        if self._handlingRequest:
            # Twisted would hold any amount from a client that sends ahead without reading.
            if self._waitingForTransport:
                self.transport.pauseProducing()
            super().rawDataReceived(data)
            return
        # Counted as sent, because a chunk's framing can be far longer than its content.
        self.received += len(data)
        request = self.requests[-1]
        super().rawDataReceived(data)
        is_unfinished = self._transferDecoder and request in self.requests
        if is_unfinished and self.received > self.allowed:
            self.refuse(413)

    def allContentReceived(self) -> None:
        if self.requests[-1].content.tell() > self.allowed:
            self.refuse(413)
        if not self.is_ending:
            self.clear_deadline()
            super().allContentReceived()

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        """Ends keep-alive once the client stops reading, so that answers cannot pile up."""
        return bool(super().checkPersistence(request, version)) and not self._waitingForTransport

    def refuse(self, status: int) -> None:
        """Answers, and drops what still arrives. Closing at once would lose the answer too."""
        if self.is_ending:
            return
        self.is_ending = True
        status_line = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n".encode()
        self.transport.write(status_line + self.head().refusal(status).serialize())
        self.transport.loseWriteConnection()
        self.transport.resumeProducing()
        self.set_deadline(limits.CLOSING_SECONDS, self.transport.abortConnection)

    def loseConnection(self) -> None:
        """Closes with a deadline, because the client may never read what is left."""
        self.is_ending = True
        self.set_deadline(limits.REQUEST_SECONDS, self.transport.abortConnection)
        super().loseConnection()

    def connectionLost(self, reason: Failure) -> None:
        self.is_ending = True
        self.clear_deadline()
        super().connectionLost(reason)

    def set_deadline(self, seconds: float, *call: Any) -> None:
        self.clear_deadline()
        self.deadline = self.callLater(seconds, *call)

    def clear_deadline(self) -> None:
        if self.deadline and self.deadline.active():
            self.deadline.cancel()
        self.deadline = None


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A socket that sends at once, and limits frames that hold no message, such as pings."""

    frames_since_message = 0
    has_fallen_behind = False

    def onFrameBegin(self) -> None:
        self.frames_since_message += 1
        if self.frames_since_message > FRAMES_PER_MESSAGE:
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Sends one frame, because `sendMessage` would apply the limit on incoming messages."""
        if self.state == self.STATE_OPEN:
            kind = self.MESSAGE_TYPE_BINARY if binary else self.MESSAGE_TYPE_TEXT
            self.sendFrame(kind, content if binary else content.encode())

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Writes now, without waiting for the event loop to say that the socket is writable."""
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
