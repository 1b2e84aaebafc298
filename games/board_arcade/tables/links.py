"""Addresses that a table's layer cannot simply reverse."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from django.conf import settings as django_settings
from django.urls import NoReverseMatch, get_script_prefix, reverse
from django.utils import translation

from board_arcade.conf import settings
from board_arcade.web.language import served_variant

upward: dict[str, Callable[..., Any]] = {}
"""Links to the pages of the layers above, such as a match's "review". apps.py adds them."""


def table_url(code: str) -> str:
    return public_url("board_arcade:table", code)


def public_url(route: str, *arguments: str) -> str:
    """A page's address, also outside any request. Without PUBLIC_URL it is only a path."""
    # A host may include our URLs only in a URLconf that its middleware picks.
    with suppress(NoReverseMatch):
        path, language = reverse(route, args=arguments), translation.get_language() or ""
        # Outside a request the language may be "en-us", while `i18n_patterns` answers under "en".
        if f"/{language}/" in path and (served := served_variant(language)):
            with translation.override(served):
                path = reverse(route, args=arguments)
        # Django gives the script prefix only to requests and to the main thread.
        if get_script_prefix() == "/":
            path = (django_settings.FORCE_SCRIPT_NAME or "").rstrip("/") + path
        return urljoin(settings.PUBLIC_URL, path)
    return ""
