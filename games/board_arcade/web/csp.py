"""The Content-Security-Policy of a page that may be framed.

Middleware leaves a response alone once it has this header, so ours carries the host's policy too.
"""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

SELF = "'self'"


def frame_policy(request: HttpRequest, origins: Iterable[str]) -> str:
    directives = {
        **(_hosts_policy() or _strict_policy(request)),
        "frame-ancestors": [SELF, *origins],
    }
    parts = []
    for name, sources in directives.items():
        if sources is True:
            parts.append(name)
        elif sources:
            listed = [sources] if isinstance(sources, str) else list(sources)
            parts.append(" ".join([name, *_without_nonce(listed)]))
    return "; ".join(parts)


def preview_policy() -> str:
    """For a frame in the admin, which shows pictures that have no address yet."""
    own = " ".join(_own_files())
    return f"default-src {own}; img-src {own} data:; frame-ancestors {SELF}"


def _without_nonce(sources: list[Any]) -> list[str]:
    """Allows our own files in place of a nonce, which only middleware can fill in."""
    kept = [each for each in sources if isinstance(each, str) and "NONCE" not in each]
    if len(kept) == len(sources):
        return kept
    # 'strict-dynamic' would cancel the sources that take the nonce's place.
    return [each for each in dict.fromkeys([*kept, *_own_files()]) if each != "'strict-dynamic'"]


def _own_files() -> list[str]:
    assets = urlsplit(static("board_arcade/icon.svg")).netloc
    return [SELF, assets] if assets else [SELF]


def _hosts_policy() -> Mapping[str, Any] | None:
    """Django 6's setting, or django-csp's."""
    third_party = getattr(settings, "CONTENT_SECURITY_POLICY", None) or {}
    return getattr(settings, "SECURE_CSP", None) or third_party.get("DIRECTIVES")


def _strict_policy(request: HttpRequest) -> Mapping[str, Any]:
    return {
        "default-src": _own_files(),
        "connect-src": [SELF, f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"],
        "base-uri": ["'none'"],
        "form-action": [SELF],
        "object-src": ["'none'"],
    }
