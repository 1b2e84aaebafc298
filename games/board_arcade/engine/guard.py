"""Keeps a fault in a game's own code from spreading beyond the table or listing that met it."""

import logging
from collections import deque
from types import TracebackType

from django.db import Error as DatabaseError

from .contract.rules import Refused

logger = logging.getLogger(__name__)

# A table meets the same fault at every retry, so only the first time is logged.
reported: deque[tuple[str, type[BaseException]]] = deque(maxlen=1000)


class GameFailed(Refused):
    def __init__(self) -> None:
        super().__init__("game_failed")


class Guard:
    """Logs an error in its block, and raises `GameFailed` instead. `subject` is for the log."""

    def __init__(self, subject: object, *expected: type[Exception]) -> None:
        self.subject = subject
        self.expected = (Refused, DatabaseError, *expected)

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, Exception) and not isinstance(error, self.expected):
            report(f"The game's code failed in {self.subject}.", error)
            raise GameFailed from error


def report(message: str, error: BaseException) -> None:
    if (message, type(error)) not in reported:
        reported.append((message, type(error)))
        logger.error("%s", message, exc_info=error)
