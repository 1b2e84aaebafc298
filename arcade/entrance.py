"""What comes before Django: static files, and the check of a socket's host name."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from .static_files import StaticFiles


class Entrance:
    """Holds static files and sockets to the host names that Django holds its pages to."""

    def __init__(self, application: Any) -> None:
        self.application, self.static = application, StaticFiles(application)
        self.prefix = (settings.FORCE_SCRIPT_NAME or "").rstrip("/")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket" and not _has_our_name(_request(scope)):
            await receive()
            await send({"type": "websocket.close"})
        elif scope["type"] == "http" and (path := self.file_to_send(scope)):
            await self.static({**scope, "path": path}, receive, send)
        else:
            await self.application(scope, receive, send)

    def file_to_send(self, scope: Any) -> str | None:
        """The path of a static file, unless Django should refuse it or redirect to HTTPS."""
        # A proxy may have taken the prefix off.
        if (path := self.prefix + scope["path"].removeprefix(self.prefix)) not in self.static.files:
            return None
        request = _request(scope)
        has_right_scheme = request.is_secure() or not settings.SECURE_SSL_REDIRECT
        return path if has_right_scheme and _has_our_name(request) else None


def _request(scope: Any) -> ASGIRequest:
    """A request that knows only its host and scheme, and so has nothing else to fail on."""
    headers = [each for each in scope["headers"] if each[0].startswith((b"host", b"x-"))]
    bare = {**scope, "method": "GET", "query_string": b"", "headers": headers}
    return ASGIRequest(bare, BytesIO())


def _has_our_name(request: ASGIRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return False
    return True
