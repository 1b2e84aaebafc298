from contextlib import suppress
from urllib.parse import urljoin

from django.conf import settings as django_settings
from django.urls import NoReverseMatch, get_script_prefix, reverse

from board_arcade.conf import settings


def table_url(code: str) -> str:
    """A table's address, also outside any request. Without PUBLIC_URL it is only a path."""
    # A host may include our URLs only in a URLconf that its middleware picks.
    with suppress(NoReverseMatch):
        path = reverse("board_arcade:table", args=[code])
        # Django gives the script prefix only to requests and to the main thread.
        if get_script_prefix() == "/":
            path = (django_settings.FORCE_SCRIPT_NAME or "").rstrip("/") + path
        return urljoin(settings.PUBLIC_URL, path)
    return ""
