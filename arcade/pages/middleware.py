from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from .views import page_at


class PageFallback(MiddlewareMixin):
    """Looks for a page at an address that no view has.

    Django's FlatpageFallbackMiddleware would also look after a view's own 404, and would answer
    404 during an outage.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_unrouted = response.status_code == 404 and request.resolver_match is None
        return (page_at(request) or response) if is_unrouted else response

    async def __acall__(self, request: HttpRequest) -> Any:
        """Spares every other answer a change of thread."""
        response = await self.get_response(request)  # type: ignore[misc]
        if response.status_code != 404:
            return response
        return await sync_to_async(self.process_response)(request, response)
