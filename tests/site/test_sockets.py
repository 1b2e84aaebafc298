"""The socket of `serve`, with no network."""

from autobahn.twisted.websocket import WebSocketServerFactory
from twisted.internet.testing import StringTransport

from arcade.server.sockets import MESSAGE_BYTES, LimitedSocket


def test_the_size_limit_does_not_apply_to_a_push():
    socket, transport = LimitedSocket(), StringTransport()
    socket.factory = WebSocketServerFactory()
    socket.factory.setProtocolOptions(maxMessagePayloadSize=MESSAGE_BYTES, openHandshakeTimeout=0)
    socket.makeConnection(transport)
    socket.state, socket.websocket_version = socket.STATE_OPEN, 13
    push = b"x" * 2 * MESSAGE_BYTES
    socket.sendMessage(push)
    assert transport.value().endswith(push)
    assert socket.maxMessagePayloadSize == MESSAGE_BYTES
