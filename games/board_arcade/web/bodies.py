"""Refuses a request body that no form of ours could have made.

docs/operators/limits.md has the limits.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.utils.translation import gettext_lazy as _

from board_arcade.engine.contract.rules import Refused

from .refusals import bare_refusal

MAX_BYTES = 64 * 1024


def small_bodies_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Answers 413 to a large body. Put it outside the CSRF check, which parses the body."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return too_large(request) if _is_too_large(request) else view(request, **kwargs)

    return answer


def too_large(request: HttpRequest, sentence: str = "") -> HttpResponse:
    usual: Any = _("That request is too large.")
    return bare_refusal(request, Refused("too_large", sentence or usual), 413)


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return int(request.META.get("CONTENT_LENGTH") or len(request.body)) > MAX_BYTES
    except RawPostDataException:
        # The host's middleware has parsed it already, within Django's own limits.
        return False
    except (RequestDataTooBig, ValueError):
        return True
