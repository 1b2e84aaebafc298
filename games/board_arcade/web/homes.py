"""The page where a listing lives, when that is not the arcade's own."""

from typing import NamedTuple
from urllib.parse import urldefrag, urlsplit

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from board_arcade.conf import settings


class Home(NamedTuple):
    address: str
    slug: str

    def invite(self, code: str) -> str:
        """The address at which the page's tag or frame shows this table."""
        return f"{urldefrag(self.address).url}#arcade={self.slug}:{code}"

    def way_back(self, request: HttpRequest, code: str) -> str:
        """Where a visitor finds their own seat at this table, or "" on another site."""
        return self.invite(code) if self.is_on_this_site(request) else ""

    def is_on_this_site(self, request: HttpRequest | None) -> bool:
        """Whether the page gets our cookies. Another site's frame has guests of its own."""
        host = request.get_host() if request else urlsplit(settings.PUBLIC_URL).netloc
        return url_has_allowed_host_and_scheme(self.address, {host})


def wanted_home(request: HttpRequest, home: Home | None) -> Home | None:
    """The home, if a form or link asks to go on to it and the visitor would find their table.

    Only a script can show a table there, so without scripts a form adds the field `plain`.
    """
    is_wanted = "home" in request.GET and "plain" not in (request.POST or request.GET)
    return home if is_wanted and home and home.is_on_this_site(request) else None
