"""Limits and logs failed sign-ins. django-axes counts them, and is given only keyed hashes."""

import logging
import math
import secrets
import threading
import unicodedata
from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.views.decorators.debug import sensitive_post_parameters

from board_arcade.web.rate_limits import address_of, peer_of

logger = logging.getLogger(__name__)

View = Callable[..., Any]

# For all usernames together. AXES_FAILURE_LIMIT is for each one.
FAILURES_PER_SOURCE = 20
BROWSER_COOKIE = "arcade_known_browser"
A_YEAR = 365 * 24 * 60 * 60

# A failure is counted only after its hash, so one source's attempts have to take turns.
_turns = [threading.Lock() for _ in range(256)]


def limited(view: View) -> View:
    @sensitive_post_parameters()
    @wraps(view)
    def answer(request: HttpRequest) -> Any:
        # Django's sign-in view takes a PUT for a POST.
        if request.method not in ("POST", "PUT"):
            return view(request)
        source = source_of(request)
        with _turns[hash(source) % len(_turns)]:
            if seconds := _seconds_to_wait(request, source):
                logger.warning("A sign-in from visitor %s was refused unchecked.", _short(source))
                return _too_many(request, seconds)
            return _attempt(view, request, source)

    return answer


def _seconds_to_wait(request: HttpRequest, source: str) -> int:
    expired = timezone.now() - settings.AXES_COOLOFF_TIME
    recent = AccessAttempt.objects.filter(ip_address=source, attempt_time__gt=expired)
    rows, username = list(recent.order_by("attempt_time")), hashed_username(request)
    wait = 0.0
    # A row holds the failures of one username, and expires as a whole.
    while _is_over_a_limit(rows, username):
        wait = (rows.pop(0).attempt_time - expired).total_seconds()
    return math.ceil(wait)


def _is_over_a_limit(rows: list[AccessAttempt], username: str) -> bool:
    own = sum(row.failures_since_start for row in rows if row.username == username)
    every = sum(row.failures_since_start for row in rows)
    return bool(own >= settings.AXES_FAILURE_LIMIT or every >= FAILURES_PER_SOURCE)


def _attempt(view: View, request: Any, source: str) -> HttpResponse:
    AxesProxyHandler.update_request(request)  # type: ignore[no-untyped-call]
    # django-axes would store these headers, with a row for each user agent.
    request.axes_user_agent = request.axes_http_accept = ""
    response: HttpResponse = view(request)
    if request.axes_failures_since_start:
        logger.warning("A sign-in from visitor %s failed, as %s.", _short(source), _who(request))
    elif response.status_code == 302:
        remember_browser(request, response)
    return response


def _short(source: str) -> str:
    return source.replace(":", "")[:8]


def _who(request: HttpRequest) -> str:
    """Names the user for the log by id, because what was typed may be a password."""
    user = User.objects.filter(username=typed_username(request)).first()
    return f"user {user.pk}" if user else "no known user"


def _too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    context = {"minutes": math.ceil(seconds / 60)}
    response = render(request, "registration/too_many.html", context, status=429)
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


def typed_username(request: HttpRequest) -> str:
    """The username, normalised as the sign-in form does it."""
    # Cut short, because normalising a long text is slow. No username is half as long.
    return unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:1000])


def hashed_username(request: HttpRequest, credentials: Any = None) -> str:
    """The username as django-axes stores it: hashed, because people type passwords there too."""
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
    """The visitor's address. X-Forwarded-For counts only if the site is known to have a proxy."""
    arcade = settings.BOARD_ARCADE
    has_proxy = "PROXIES" in arcade or arcade.get("PUBLIC_URL", "").startswith("https:")
    return address_of(request) if has_proxy else peer_of(request)


def _hash(text: str) -> bytes:
    return salted_hmac("arcade.sign_ins", text, algorithm="sha256").digest()[:16]
