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
            listed = [sources] if isinstance(sources, str) else sources
            # The page has nothing inline, so it needs no nonce.
            kept = [each for each in listed if isinstance(each, str) and "NONCE" not in each]
            parts.append(" ".join([name, *kept]))
    return "; ".join(parts)


def _hosts_policy() -> Mapping[str, Any] | None:
    """Django 6's setting, or django-csp's."""
    third_party = getattr(settings, "CONTENT_SECURITY_POLICY", None) or {}
    return getattr(settings, "SECURE_CSP", None) or third_party.get("DIRECTIVES")


def _strict_policy(request: HttpRequest) -> Mapping[str, Any]:
    assets = urlsplit(static("board_arcade/icon.svg")).netloc
    return {
        "default-src": [SELF, assets] if assets else [SELF],
        "connect-src": [SELF, f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"],
        "base-uri": ["'none'"],
        "form-action": [SELF],
        "object-src": ["'none'"],
    }
