from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header

from .memory import memory
from .models import Offer

# The header in which a frame or a table's script names the language of its page.
PAGES_LANGUAGE = "HTTP_X_ARCADE_LANGUAGE"


class OfferedLanguages(LocaleMiddleware):
    """Django's choice of a visitor's language, narrowed to those on offer."""

    def process_request(self, request: Any) -> None:
        memory.refresh_if_stale()
        offer = memory.offer
        request.offered_languages = offer.languages
        if not _first_on_offer(offer, [request.META.get(PAGES_LANGUAGE, "")]):
            request.META.pop(PAGES_LANGUAGE, None)
        # Django believes the cookie before the browser's list.
        chosen = _first_on_offer(offer, _wishes(request)) or offer.fallback
        request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
        super().process_request(request)


def _wishes(request: HttpRequest) -> list[str]:
    """The languages that the visitor asks for, the favourite first."""
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    return [request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""), *(x for x, _ in accepted)]


def _first_on_offer(offer: Offer, wishes: list[str]) -> str | None:
    codes = [wish.strip().lower().replace("_", "-") for wish in wishes if wish]
    # Where es-mx is withheld, es will do.
    for wish in (each for code in codes for each in (code, code.partition("-")[0])):
        with suppress(LookupError):
            language = get_supported_language_variant(wish)
            if language.lower() in map(str.lower, offer.languages):
                return language
    return None
