"""Serves static files from where they are installed, so that nothing has to be collected."""

import gzip
import hashlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from wsgiref.headers import Headers

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.middleware.gzip import re_accepts_gzip
from servestatic import ServeStaticASGI

TEXT_SUFFIXES = (".css", ".js", ".mjs", ".json", ".svg", ".txt")


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """ServeStatic sends a compressed file only from the disk, so this keeps those in memory."""

    def __init__(self, application: Any) -> None:
        super().__init__(application, add_headers_function=_add_headers)
        self.gzipped: dict[str, bytes] = {}
        folder = urlsplit(settings.STATIC_URL).path
        for name, path in _found():
            # The first of a name wins, as in collectstatic.
            if (url := f"{folder}{name}") not in self.files:
                self.add_file_to_dictionary(url, path)
                if name.endswith(TEXT_SUFFIXES):
                    self.gzipped[url] = gzip.compress(Path(path).read_bytes(), mtime=0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (body := self.gzipped.get(scope["path"])) and _wants_all_in_gzip(scope):
            scope, send = {**scope, "method": "HEAD"}, partial(_send_gzipped, send, body)
        await super().__call__(scope, receive, send)


def _found() -> Iterator[tuple[str, str]]:
    """Each static file's name in addresses, and its path on the disk."""
    ignored = apps.get_app_config("staticfiles").ignore_patterns  # type: ignore[attr-defined]
    for finder in get_finders():
        for name, storage in finder.list(ignored):
            prefix = getattr(storage, "prefix", None) or ""
            yield Path(prefix, name).as_posix(), storage.path(name)


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    # Some platforms give every file one fixed date, which then says nothing of its version.
    with Path(path).open("rb") as file:
        headers["ETag"] = f'W/"{hashlib.file_digest(file, "sha256").hexdigest()[:16]}"'
    if url.endswith(TEXT_SUFFIXES):
        headers["Vary"] = "Accept-Encoding"


def _wants_all_in_gzip(scope: Any) -> bool:
    headers = dict(scope["headers"])
    accepts = re_accepts_gzip.search(headers.get(b"accept-encoding", b"").decode("latin-1"))
    return bool(accepts) and scope.get("method") == "GET" and b"range" not in headers


async def _send_gzipped(send: Any, body: bytes, message: Any) -> None:
    """Turns ServeStatic's answer to a HEAD into the answer to a GET, with `body`."""
    if message["type"] != "http.response.start":
        return
    if message["status"] == 200:
        ours = {b"content-encoding": b"gzip", b"content-length": b"%d" % len(body)}
        message["headers"] = [*{**dict(message["headers"]), **ours}.items()]
    await send(message)
    await send({"type": "http.response.body", "body": body if message["status"] == 200 else b""})
