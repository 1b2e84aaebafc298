import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from typing import Any

from django.db import Error as DatabaseError

logger = logging.getLogger(__name__)

# The event loop keeps only weak references to its tasks.
_running: set["asyncio.Task[None]"] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` in the background, in a context that outlives the socket or view behind it."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finish)


def _finish(task: "asyncio.Task[None]") -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    if isinstance(error, DatabaseError):
        logger.warning("A background task could not use the database: %r", error)
    elif error:
        logger.error("A background task failed.", exc_info=error)
