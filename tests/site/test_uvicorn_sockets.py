"""The socket of `serve --server uvicorn`, with no network."""

import pytest
from websockets.frames import Frame, Opcode

from arcade.server.limits import MESSAGE_BYTES, UPLOAD_SECONDS
from tests.support.uvicorn_wire import Wire

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def text(data):
    return Frame(Opcode.TEXT, data).serialize(mask=True)


@pytest.fixture
def wire():
    async def say_twice(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while said := (await receive()).get("text"):
            await send({"type": "websocket.send", "text": said * 2})

    with Wire(say_twice) as wire:
        yield wire


def test_a_push_may_be_larger_than_what_may_arrive(wire):
    wire.send(HANDSHAKE)
    wire.send(text(b"x" * MESSAGE_BYTES))
    assert wire.transport.value().endswith(b"x" * 2 * MESSAGE_BYTES)


def test_an_open_socket_gets_no_ping_and_has_no_deadline(wire):
    wire.send(HANDSHAKE)
    wire.advance(UPLOAD_SECONDS)
    assert wire.transport.value().endswith(b"\r\n\r\n")
    assert not wire.transport.is_closing()


def test_a_message_past_the_limit_closes_the_socket(wire):
    wire.send(HANDSHAKE)
    wire.send(text(b"x" * (MESSAGE_BYTES + 1)))
    assert (1009).to_bytes(2) in wire.transport.value()
    assert wire.transport.is_closing()
