"""Answers for static files before Django sees the request.

A first visit fetches some fifty. Through Django, each would cost a thread and as much as a page.
"""

from typing import Any

from django.conf import settings
from servestatic import ServeStatic


def _must_be_redirected(scope: Any) -> bool:
    is_secure = (b"x-forwarded-proto", b"https") in map(tuple, scope["headers"])
    return settings.SECURE_SSL_REDIRECT and not is_secure


class StaticFirst:
    def __init__(self, application: Any) -> None:
        self.application = application
        self.files = ServeStatic(None, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL).files

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        found = self.files.get(scope["path"]) if scope["type"] == "http" else None
        if found is None or _must_be_redirected(scope):
            await self.application(scope, receive, send)
            return
        asked = {
            "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
            for name, value in scope["headers"]
        }
        response, body = found.get_response(scope["method"], asked), b""
        if response.file:
            # The files are small and local, so reading one is quicker than waking a thread.
            with response.file as file:
                body = file.read()
        headers = [(name.encode(), value.encode()) for name, value in response.headers if value]
        headers.append((b"X-Content-Type-Options", b"nosniff"))
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})
