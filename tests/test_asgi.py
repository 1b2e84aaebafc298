import asyncio

import pytest
from django.core.handlers.asgi import ASGIHandler

from board_arcade.asgi import with_arcade


def call(application, kind, path):
    """Returns what the application sends to a client that connects and goes away."""
    incoming = [{"type": "websocket.disconnect", "code": 1000}, {"type": "websocket.connect"}]
    sent = []

    async def receive():
        return incoming.pop()

    async def send(message):
        sent.append(message["type"])

    asyncio.run(with_arcade(application)({"type": kind, "path": path}, receive, send))
    return sent


async def host(scope, receive, send):
    await send({"type": "the host's answer"})


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("websocket", "/chat/"),
        ("websocket", "/tables/ABCDEFGHJK/socket/"),
        ("http", "/tables/ABCDEFGHJK/arcade-socket/"),
        ("lifespan", ""),
    ],
)
def test_the_hosts_own_traffic_is_left_alone(kind, path):
    assert call(host, kind, path) == ["the host's answer"]


def test_a_stray_socket_is_closed_where_the_host_has_none():
    assert call(ASGIHandler(), "websocket", "/chat/") == ["websocket.close"]
