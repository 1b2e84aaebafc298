"""Limits and logs failed sign-ins. django-axes counts them, and is given only keyed hashes."""

import logging
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters

from .accounts.attempts import address, as_source, hashed, seconds_to_wait, too_many, turn_of
from .accounts.usernames import folded, stored_username

logger = logging.getLogger(__name__)

View = Callable[..., Any]

BROWSER_COOKIE = "arcade_known_browser"
A_YEAR = 365 * 24 * 60 * 60


def limited(view: View) -> View:
    @sensitive_post_parameters()
    @wraps(view)
    def answer(request: HttpRequest) -> Any:
        # Django's sign-in view takes a PUT for a POST.
        if request.method not in ("POST", "PUT"):
            return view(request)
        source = source_of(request)
        with turn_of(source):
            if seconds := seconds_to_wait(source, hashed_username(request)):
                logger.warning("A sign-in from visitor %s was refused unchecked.", _short(source))
                return too_many(request, seconds)
            return _attempt(view, request, source)

    return answer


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
    user = User.objects.filter(username=stored_username(typed_username(request))).first()
    return f"user {user.pk}" if user else "no known user"


def typed_username(request: HttpRequest) -> str:
    # Cut short, because normalising a long text is slow. No username is half as long.
    return request.POST.get("username", "").strip()[:1000]


def hashed_username(request: HttpRequest, credentials: Any = None) -> str:
    """The username as django-axes stores it: hashed, because people type passwords there too."""
    # A sign-in forgives the failures of whoever has signed in, whatever else the form says.
    username = (credentials or {}).get("username") or typed_username(request)
    return hashed(folded(username))


def source_of(request: HttpRequest) -> str:
    """What an attempt counts against, in the shape of the address that django-axes expects.

    A browser in which this user has signed in before counts by itself, so that a stranger at the
    same address cannot lock it out.
    """
    browser = request.get_signed_cookie(BROWSER_COOKIE, "", hashed_username(request), A_YEAR)
    return as_source(f"browser {browser}" if browser else f"address {address(request)}")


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
