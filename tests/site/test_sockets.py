"""The socket of `serve` under daphne, with no network."""

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from twisted.internet.main import CONNECTION_LOST
from twisted.internet.testing import StringTransport
from websockets.protocol import Protocol, Side

from arcade.server.limits import MESSAGE_BYTES
from arcade.server.on_daphne import LimitedSocket


class Transport(StringTransport):
    """The system takes `room` bytes at once. `value()` is what was left to Twisted's buffer."""

    room, direct = 2**20, b""

    def writeSomeData(self, data):
        if self.room is CONNECTION_LOST:
            return self.room
        self.direct += data[: self.room]
        return min(len(data), self.room)


@pytest.fixture
def socket():
    socket = LimitedSocket()
    socket.factory = WebSocketServerFactory()
    socket.factory.setProtocolOptions(maxMessagePayloadSize=MESSAGE_BYTES, openHandshakeTimeout=0)
    socket.makeConnection(Transport())
    socket.state, socket.websocket_version = socket.STATE_OPEN, 13
    return socket


def received(socket):
    client = Protocol(Side.CLIENT)
    client.receive_data(socket.transport.direct + socket.transport.value())
    return [frame.data.decode() for frame in client.events_received()]


@pytest.mark.parametrize("size", [2, 125, 126, 2 * MESSAGE_BYTES, 2**16 - 1, 2**16])
def test_a_push_of_any_size_goes_out_at_once(socket, size):
    push = "é" + "x" * (size - 2)
    socket.serverSend(push)
    assert (received(socket), socket.transport.value()) == ([push], b"")
    assert socket.maxMessagePayloadSize == MESSAGE_BYTES


@pytest.mark.parametrize("room", [0, 3, CONNECTION_LOST])
def test_pushes_keep_their_order_when_the_reader_falls_behind(socket, room):
    for push, socket.transport.room in (("first", 100), ("second", room), ("third", 100)):
        socket.serverSend(push)
    assert received(socket) == ["first", "second", "third"]


def test_nothing_is_pushed_after_the_closing_frame(socket):
    socket.state = socket.STATE_CLOSING
    socket.serverSend("late")
    assert received(socket) == []
