from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction, sync_to_async
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.decorators import sync_and_async_middleware
from django.utils.deprecation import MiddlewareMixin

from .views import health


@sync_and_async_middleware
def health_first(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Answers a platform's probe before anything asks for its host name or for HTTPS."""
    is_async = iscoroutinefunction(get_response)
    report = sync_to_async(health) if is_async else health

    def answer(request: HttpRequest) -> Any:
        return report(request) if request.path_info == "/health/" else get_response(request)

    return markcoroutinefunction(answer) if is_async else answer


class Utf8Only(MiddlewareMixin):
    """Refuses other charsets, from which Django may decode text that no database can hold."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A quoted cookie can hold NUL, and PostgreSQL fails when it is asked for such a session.
        request.COOKIES = {name: x for name, x in request.COOKIES.items() if "\0" not in x}
        if (request.encoding or "utf-8").lower() in ("utf-8", "utf8"):
            return None
        return HttpResponseBadRequest("Send UTF-8.", content_type="text/plain")
