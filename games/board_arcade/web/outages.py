"""Tells visitors to wait while the database is down or full."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from board_arcade.engine.rules import Refused

from .language import language_of
from .refusals import explain

logger = logging.getLogger(__name__)

# The other database errors are bugs, and should look like them.
OUTAGES = (InterfaceError, InternalError, OperationalError)
RETRY_SECONDS = 5


def asks_to_wait(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except OUTAGES as error:
            logger.warning("A request could not use the database: %r", error)
            with translation.override(language_of(request)):
                return _please_wait(request)

    return answer


def _please_wait(request: HttpRequest) -> HttpResponse:
    reason = explain(Refused("unavailable"))
    response: HttpResponse
    if request.headers.get("Accept") == "application/json":
        response = JsonResponse({"refused": reason}, status=503)
    else:
        # Without the host's page frame, which would ask the database who is signed in.
        context = {**reason, "reloads_in": RETRY_SECONDS if request.method == "GET" else None}
        response = HttpResponse(render_to_string("board_arcade/wait.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response
