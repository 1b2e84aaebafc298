"""Counts attempts in django-axes' table, which is given only keyed hashes, and limits them.

An attempt has a source, such as an address, and a subject, such as a username.
"""

import math
import threading
from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import get_random_string, salted_hmac
from django.views.generic import FormView

from board_arcade.web.rate_limits import address_of, peer_of

# For all subjects together. AXES_FAILURE_LIMIT is for each one.
ATTEMPTS_PER_SOURCE = 20

_turns = [threading.Lock() for _ in range(256)]


class LimitedFormView(FormView):  # type: ignore[type-arg]
    """Refuses a post unread while its source, or its subject there, is over the limit."""

    def source(self) -> str:
        raise NotImplementedError

    def subject(self) -> str:
        return ""

    def counts(self, form: Any) -> bool:
        """Whether this post counts towards the limit."""
        return True

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        source, subject = as_source(self.source()), hashed(self.subject())
        with turn_of(source):
            if seconds := seconds_to_wait(source, subject):
                return too_many(request, seconds)
            if self.counts(form := self.get_form()):
                count(source, subject)
        return self.form_valid(form) if form.is_valid() else self.form_invalid(form)


def turn_of(source: str) -> threading.Lock:
    """An attempt is counted only after its check, so one source's attempts have to take turns."""
    return _turns[hash(source) % len(_turns)]


def count(source: str, subject: str) -> None:
    AccessAttempt.objects.create(
        ip_address=source,
        username=subject,
        # The table allows one row for each source, subject and user agent.
        user_agent=get_random_string(12),
        failures_since_start=1,
    )


def seconds_to_wait(source: str, subject: str) -> int:
    expired = timezone.now() - settings.AXES_COOLOFF_TIME
    recent = AccessAttempt.objects.filter(ip_address=source, attempt_time__gt=expired)
    rows, wait = list(recent.order_by("attempt_time")), 0.0
    # A row may hold several attempts, and expires as a whole.
    while _is_over_a_limit(rows, subject):
        wait = (rows.pop(0).attempt_time - expired).total_seconds()
    return math.ceil(wait)


def _is_over_a_limit(rows: list[AccessAttempt], subject: str) -> bool:
    own = sum(row.failures_since_start for row in rows if row.username == subject)
    every = sum(row.failures_since_start for row in rows)
    return bool(own >= settings.AXES_FAILURE_LIMIT or every >= ATTEMPTS_PER_SOURCE)


def too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    context = {"minutes": math.ceil(seconds / 60)}
    response = render(request, "registration/too_many.html", context, status=429)
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


def address(request: HttpRequest) -> str:
    """The visitor's address. X-Forwarded-For counts only if the site is known to have a proxy."""
    arcade = settings.BOARD_ARCADE
    has_proxy = "PROXIES" in arcade or arcade.get("PUBLIC_URL", "").startswith("https:")
    return address_of(request) if has_proxy else peer_of(request)


def as_source(text: str) -> str:
    """A hash in the shape of the address that django-axes expects."""
    return str(IPv6Address(bytes.fromhex(hashed(text))))


def hashed(text: str) -> str:
    return salted_hmac("arcade.sign_ins", text, algorithm="sha256").hexdigest()[:32]
