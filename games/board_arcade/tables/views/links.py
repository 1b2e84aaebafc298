from urllib.parse import urljoin

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.conf import settings

INVITE_HEADER = "X-Arcade-Invite"


def absolute_url(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(urljoin(settings.PUBLIC_URL, path))


def invite_link(request: HttpRequest, code: str) -> str:
    """The table's own page, or the page of the site whose frame is asking."""
    start = request.headers.get(INVITE_HEADER, "")
    if start.startswith(("https://", "http://")):
        return start + code
    return absolute_url(request, reverse("board_arcade:table", args=[code]))
