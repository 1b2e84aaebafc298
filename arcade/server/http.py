"""Under daphne, limits the size of a request and the time that it may take to arrive."""

from io import BytesIO
from typing import Any

from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from . import bodies
from .limits import CLOSING_SECONDS, REQUEST_SECONDS, UPLOAD_SECONDS


class LimitedChannel(HTTPChannel):  # type: ignore[misc]
    """One HTTP connection. Twisted's own has only an idle timeout, which any byte resets."""

    deadline: Any = None
    is_ending = False

    def dataReceived(self, data: bytes) -> None:
        if self.is_ending:
            return
        if not (self.deadline or self._handlingRequest):
            self.set_deadline(REQUEST_SECONDS, self.refuse, 408)
        super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if not self.is_ending:
            super().lineReceived(line)

    def allHeadersReceived(self) -> None:
        self.allowed, self.received, self.owes_continue = bodies.SMALL_BYTES, 0, False
        request = self.requests[-1]
        # Twisted would keep a body on disk, and parse it on the event loop for nobody to read.
        request.gotLength = lambda length: None
        request.content, request._parsePOSTFormSubmission = BytesIO(), False
        # daphne would let any visitor move the whole site under another path.
        request.requestHeaders.removeHeader(b"Daphne-Root-Path")
        super().allHeadersReceived()
        if not bodies.has_readable_type(self.header_pairs()):
            self.refuse(400)
        elif (self.length or 0) <= self.allowed:
            self.invite_body()
        elif (head := self.head()).may_be_upload():
            self.transport.pauseProducing()
            deferToThread(head.is_from_editor).addBoth(self.decide_upload)
        else:
            self.refuse(413)

    def head(self) -> bodies.Head:
        """As much of it as has arrived."""
        return bodies.Head(getattr(self, "_path", b""), self.header_pairs(), self.length)

    def header_pairs(self) -> bodies.Headers:
        named = self.requests[-1].requestHeaders.getAllRawHeaders() if self.requests else []
        return [(name, value) for name, values in named for value in values]

    def _send100Continue(self) -> None:
        """Twisted would invite the body before anyone has decided on it."""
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
        self.set_deadline(UPLOAD_SECONDS, self.refuse, 408)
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
        """Answers must not pile up for a client that has stopped reading them."""
        return bool(super().checkPersistence(request, version)) and not self._waitingForTransport

    def refuse(self, status: int) -> None:
        """Reads on and drops the rest, because closing at once would lose the answer too."""
        if self.is_ending:
            return
        self.is_ending = True
        self.transport.write(self.head().refusal(status))
        self.transport.loseWriteConnection()
        self.transport.resumeProducing()
        self.set_deadline(CLOSING_SECONDS, self.transport.abortConnection)

    def loseConnection(self) -> None:
        """Twisted waits until the client has read everything, which may be never."""
        self.is_ending = True
        self.set_deadline(REQUEST_SECONDS, self.transport.abortConnection)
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
