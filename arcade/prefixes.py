"""Lets the site be mounted under a prefix, such as /games/."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class KeepPrefix(MiddlewareMixin):
    """Puts the prefix in `request.path`, from which Django makes `next` and its redirects.

    Under WSGI it is always there. Under ASGI it is missing if a proxy has taken it off.
    """

    # Not process_request, which would cost every request a change of thread.
    def __call__(self, request: HttpRequest) -> Any:
        request.path = request.META.get("SCRIPT_NAME", "").rstrip("/") + request.path_info
        return self.get_response(request)
