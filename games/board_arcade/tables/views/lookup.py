from collections.abc import Callable
from typing import Any, TypeVar

from django.db import transaction
from django.http import Http404, HttpRequest
from django.views.decorators.cache import never_cache

from .. import store
from ..match import Match

View = TypeVar("View", bound=Callable[..., Any])


def personal(view: View) -> View:
    """Mark a view that depends on the visitor and makes its own transactions.

    Inside a host's ATOMIC_REQUESTS, SQLite would refuse a write that follows a read.
    """
    return transaction.non_atomic_requests(never_cache(view))


def history_or_404(code: str) -> list[Match]:
    try:
        return list(store.history(code))
    except store.NoSuchTable:
        raise Http404("No table has this code.") from None


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
