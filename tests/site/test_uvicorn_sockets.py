"""The socket of `serve --server uvicorn`, with no network."""

import asyncio

import pytest
from websockets.frames import Frame, Opcode

from arcade.server.limits import CLOSING_SECONDS, MESSAGE_BYTES, UPLOAD_SECONDS
from tests.support.uvicorn_wire import Wire

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
CLOSE = Frame(Opcode.CLOSE, b"").serialize(mask=True)


def text(data):
    return Frame(Opcode.TEXT, data).serialize(mask=True)


@pytest.fixture
def ready():
    """The application takes messages while this is set."""
    event = asyncio.Event()
    event.set()
    return event


@pytest.fixture
def wire(ready):
    async def say_twice(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while await ready.wait() and (said := (await receive()).get("text")):
            kind = "close" if said == "bye" else "send"
            await send({"type": f"websocket.{kind}", "text": said * 2})

    with Wire(say_twice) as wire:
        yield wire


def test_a_push_may_be_large_and_waits_for_no_reader(wire):
    wire.send(HANDSHAKE)
    wire.stop_reading()
    wire.send(text(b"x" * MESSAGE_BYTES))
    assert wire.transport.value().endswith(b"x" * 2 * MESSAGE_BYTES)


def test_an_open_socket_gets_no_ping_and_has_no_deadline(wire):
    wire.send(HANDSHAKE)
    wire.advance(UPLOAD_SECONDS)
    assert wire.transport.value().endswith(b"\r\n\r\n")
    assert not wire.transport.is_closing()


def test_reading_stops_only_while_messages_pile_up(wire, ready):
    ready.clear()
    wire.send(HANDSHAKE)
    wire.send(text(b"a"))
    assert not wire.transport.is_paused
    wire.send(text(b"b"))
    assert wire.transport.is_paused
    ready.set()
    wire.advance(0)
    assert (wire.transport.value()[-2:], wire.transport.is_paused) == (b"bb", False)


@pytest.mark.parametrize(
    "reads",
    [[text(b"bye")], [CLOSE], [text(b"bye"), CLOSE], [text(b"\xff") + CLOSE]],
    ids=["server", "client", "both", "bad text"],
)
def test_a_closed_socket_is_let_go_though_its_client_never_reads(wire, reads):
    wire.send(HANDSHAKE)
    for data in reads:
        wire.send(data)
    wire.advance(CLOSING_SECONDS)
    assert wire.transport.is_aborted


def test_a_client_that_does_not_wait_for_the_handshake_is_dropped(wire):
    wire.send(HANDSHAKE, b"\xff\xff")
    assert wire.transport.is_aborted
