"""The site's own pages: the example, the health report and the answers to errors."""

import asyncio
import logging
import sys

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error as DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from board_arcade.web.links import absolute_url
from board_arcade.web.outages import answer_to_outage

logger = logging.getLogger(__name__)

REDIS_SECONDS = 2
TRUSTING_REDIS = " To trust its certificate, end REDIS_URL with ?ssl_ca_certs=/path/to/ca.pem"


@require_safe
def example(request: HttpRequest) -> HttpResponse:
    # A tag hides an outage from the page around it, but this page has nothing else to show.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return render(request, "example.html")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    sitemap = absolute_url(request, reverse("board_arcade:sitemap"))
    return render(request, "robots.txt", {"sitemap": sitemap}, content_type="text/plain")


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    report = {"database": _database(), "redis": async_to_sync(redis_state)()}
    # Play goes on without Redis, so its loss must not take every worker out of service.
    return JsonResponse(report, status=200 if report["database"] == "ok" else 503)


def _database() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError as error:
        logger.warning("The database does not answer: %r", error)
        return "down"
    return "ok"


async def redis_state() -> str:
    if (layer := get_channel_layer()) is None:
        return "unused"
    try:
        async with asyncio.timeout(REDIS_SECONDS):
            await layer.group_send("health", {"type": "health"})
    except Exception as error:
        advice = TRUSTING_REDIS if "CERTIFICATE_VERIFY_FAILED" in str(error) else ""
        # Redis's errors keep their cause out of their repr.
        logger.warning("Redis does not answer: %s: %s%s", type(error).__name__, error, advice)
        return "down"
    return "ok"


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers 503 if the cause is an outage, whether a view or middleware met it."""
    if waiting := answer_to_outage(request, sys.exception()):
        return waiting
    return HttpResponse(render_to_string("500.html", {"arcade_without_database": True}), status=500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answers 503 if an outage kept a session from being saved, which Django calls a 400."""
    return answer_to_outage(request, exception) or defaults.bad_request(request, exception)
