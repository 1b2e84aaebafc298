from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.deprecation import MiddlewareMixin


class Utf8Only(MiddlewareMixin):
    """Refuses other charsets, from which Django may decode text that no database can hold."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A quoted cookie can hold NUL, and PostgreSQL fails when it is asked for such a session.
        request.COOKIES = {name: x for name, x in request.COOKIES.items() if "\0" not in x}
        if (request.encoding or "utf-8").lower() in ("utf-8", "utf8"):
            return None
        return HttpResponseBadRequest("Send UTF-8.", content_type="text/plain")
