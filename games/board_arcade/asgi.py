"""The one wrapper that a host puts around its ASGI application."""

import asyncio
import re
from typing import Any

from django.core.handlers.asgi import ASGIHandler

from .web.queueing import Application, RequestQueue

# Matching the end of the path works under any URL prefix, language prefix or root path.
SOCKET_PATH = re.compile(r"/tables/[0-9A-Z]+/arcade-socket/\Z")

wrapped: list[Application] = []
"""A system check looks here to see whether the host uses the wrapper."""


def with_arcade(application: Application, *, queue_requests: bool = False) -> Application:
    """Serve the tables' sockets, and pass everything else on to `application`."""
    wrapped.append(application)
    serve_http = RequestQueue(application) if queue_requests else application

    async def route(scope: Any, receive: Any, send: Any) -> None:
        # Imported late, because a host imports this module before Django is set up.
        from .live.consumer import TableConsumer
        from .live.worker import current_worker

        # Its pulse tells `arcade_due` that the site is served. A failure must not fail the request.
        asyncio.get_running_loop().call_soon(current_worker)
        if scope["type"] == "http":
            return await serve_http(scope, receive, send)
        if scope["type"] == "websocket":
            if SOCKET_PATH.search(scope["path"]):
                return await TableConsumer()(scope, receive, send)
            if isinstance(application, ASGIHandler):
                # Django alone has no sockets, and would answer with an error 500.
                await receive()
                await send({"type": "websocket.close"})
                return None
        return await application(scope, receive, send)

    return route
