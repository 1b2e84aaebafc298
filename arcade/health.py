"""What a load balancer or a monitor asks a worker."""

import asyncio
import logging

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error as DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)

REDIS_SECONDS = 2


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    report = {"database": _database(), "redis": async_to_sync(_redis)()}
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


async def _redis() -> str:
    if (layer := get_channel_layer()) is None:
        return "unused"
    try:
        async with asyncio.timeout(REDIS_SECONDS):
            await layer.group_send("health", {"type": "health"})
    except Exception as error:
        logger.warning("Redis does not answer: %r", error)
        return "down"
    return "ok"
