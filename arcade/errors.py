"""Django's last resort for an error. Unlike a decorator, it also sees those of middleware."""

import sys

from django.http import HttpRequest, HttpResponse
from django.views import defaults

from board_arcade.web.outages import answer_to_outage


def server_error(request: HttpRequest) -> HttpResponse:
    return answer_to_outage(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django reports a session that could not be updated as the visitor's mistake."""
    return answer_to_outage(request, exception) or defaults.bad_request(request, exception)
