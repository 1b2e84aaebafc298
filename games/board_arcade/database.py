"""Which of the host's databases the app uses."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import transaction

View = TypeVar("View", bound=Callable[..., Any])


def without_atomic_requests(view: View) -> View:
    """Inside a host's ATOMIC_REQUESTS, SQLite would refuse a write that follows a read."""
    return transaction.non_atomic_requests(view)
