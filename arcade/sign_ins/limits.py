"""Stands before a sign-in view. docs/operators/limits.md describes the limits."""

import logging
import math
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.debug import sensitive_post_parameters

from .sources import hashed_username, remember_browser, source_of, typed_username

logger = logging.getLogger(__name__)

View = Callable[..., Any]

# Whatever the usernames. AXES_FAILURE_LIMIT is for each one.
FAILURES_PER_SOURCE = 20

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
    """Never what was typed."""
    user = User.objects.filter(username=typed_username(request)).first()
    return f"user {user.pk}" if user else "no known user"


def _too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    context = {"minutes": math.ceil(seconds / 60)}
    response = render(request, "registration/too_many.html", context, status=429)
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response
