"""Who is trying which username. django-axes is given keyed hashes, and so stores nothing else."""

import secrets
import unicodedata
from ipaddress import IPv6Address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from board_arcade.web.rate_limits import address_of, peer_of

BROWSER_COOKIE = "arcade_known_browser"
A_YEAR = 365 * 24 * 60 * 60


def typed_username(request: HttpRequest) -> str:
    """As the form reads it."""
    # Cut short, because normalising a long text is slow. No username is half as long.
    return unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:1000])


def hashed_username(request: HttpRequest, credentials: Any = None) -> str:
    """People type their password into this field too."""
    return _hash(typed_username(request)).hex()


def source_of(request: HttpRequest) -> str:
    """What an attempt counts against, in the shape of the address that django-axes expects.

    A browser in which this user has signed in before counts by itself, so that a stranger at the
    same address cannot lock it out.
    """
    browser = request.get_signed_cookie(BROWSER_COOKIE, "", hashed_username(request), A_YEAR)
    source = f"browser {browser}" if browser else f"address {_address(request)}"
    return str(IPv6Address(_hash(source)))


def remember_browser(request: HttpRequest, response: HttpResponse) -> None:
    response.set_signed_cookie(
        BROWSER_COOKIE,
        secrets.token_urlsafe(12),
        hashed_username(request),
        max_age=A_YEAR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _address(request: HttpRequest) -> str:
    """By default the app believes any private peer, which may be a visitor on the same network."""
    arcade = settings.BOARD_ARCADE
    has_proxy = "PROXIES" in arcade or arcade.get("PUBLIC_URL", "").startswith("https:")
    return address_of(request) if has_proxy else peer_of(request)


def _hash(text: str) -> bytes:
    return salted_hmac("arcade.sign_ins", text, algorithm="sha256").digest()[:16]
