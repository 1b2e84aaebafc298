"""A refusal without the host's page frame, which would ask the database who is signed in."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from board_arcade.engine.contract.rules import Refused

from .language import language_of
from .refusals import explain


def bare_refusal(
    request: HttpRequest, refusal: Refused, status: int, **context: Any
) -> HttpResponse:
    response: HttpResponse
    with translation.override(language_of(request)):
        reason = {name: str(text) for name, text in explain(refusal).items()}
        if request.headers.get("Accept") == "application/json":
            response = JsonResponse({"refused": reason}, status=status)
        else:
            page = render_to_string("board_arcade/wait.html", {**reason, **context})
            response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response
