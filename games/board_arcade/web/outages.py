"""Tells visitors to wait while the database is down or full, and notes when that was."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from board_arcade.database import Locked, without_atomic_requests
from board_arcade.engine.contract.rules import Refused

from .refusals import bare_refusal

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponse]

# The other database errors are bugs, and should look like them.
OUTAGES = (InterfaceError, InternalError, OperationalError)
RETRY_SECONDS = 5

unrecorded: deque[float] = deque(maxlen=1)
"""When this process last knew of trouble, until the database has been told."""
recorders: list[Callable[[], object]] = []
"""apps.py adds the function that tells it, which is in a layer above."""
is_serving = threading.Event()
"""Whether this process serves players, and is not just running a command."""


def begin_serving() -> None:
    """Marks this process as serving, and counts the time before as a restart."""
    if not is_serving.is_set():
        is_serving.set()
        unrecorded.append(time.time())


def note(error: BaseException) -> None:
    """Notes an outage, so that no player is charged for it. A locked row is not one."""
    if isinstance(error, OUTAGES) and not isinstance(error, Locked):
        unrecorded.append(time.time())


def asks_to_wait(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        begin_serving()
        try:
            response = view(request, **kwargs)
        except Exception as error:
            if waiting := answer_to_outage(request, error):
                return waiting
            raise
        # A site with no worker has only its requests to tell the database of trouble.
        if unrecorded and response.status_code < 500:
            for record in recorders:
                with suppress(*OUTAGES):
                    record()
        return response

    # A host's ATOMIC_REQUESTS would meet the outage before this view could.
    return without_atomic_requests(answer)


def saves_session(view: View) -> View:
    """Saves the session before the middleware would, so that an outage still gives a 503."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        session = request.session
        if session.modified and not session.is_empty() and response.status_code < 500:
            try:
                session.save()
            except UpdateError as error:
                # Without an outage, the visitor has signed out meanwhile.
                raise SessionInterrupted from error
        return response

    return answer


def answer_to_outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The page that asks a visitor to wait, or None if `error` is no outage."""
    # These two hide the error with which a session could not be updated.
    while isinstance(error, SessionInterrupted | UpdateError):
        error = error.__context__
    if not isinstance(error, OUTAGES):
        return None
    note(error)
    logger.warning("A request could not use the database: %r", error)
    return please_wait(request)


def please_wait(request: HttpRequest) -> HttpResponse:
    response = bare_refusal(
        request,
        Refused("unavailable"),
        503,
        message=_("The arcade cannot be used right now. Please wait a moment."),
        reloads_in=RETRY_SECONDS if request.method == "GET" else None,
    )
    response["Retry-After"] = RETRY_SECONDS
    # It holds nothing private, and other sites' frames and scripts need to see it.
    response["Access-Control-Allow-Origin"] = "*"
    response["Content-Security-Policy"] = "frame-ancestors *"
    response.xframe_options_exempt = True
    return response
