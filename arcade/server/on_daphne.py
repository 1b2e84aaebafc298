"""Runs the site under daphne."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from .http import LimitedChannel
from .limits import BACKLOG, MESSAGE_BYTES
from .sockets import LimitedSocket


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
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        websocket_max_message_size=MESSAGE_BYTES,
        ready_callable=ready,
    )
    server.run()
    return bool(server.listening_addresses)
