from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from board_arcade.display.naming import table_title
from board_arcade.matches.state import Match, Stage
from board_arcade.web.links import absolute_url

from .surroundings import Catalog

INVITE_HEADER = "X-Arcade-Invite"


def invite_link(request: HttpRequest, code: str) -> str:
    """The table's own page, or the page of the site whose frame is asking."""
    start = request.headers.get(INVITE_HEADER, "")
    if start.startswith(("https://", "http://")):
        return start + code
    return absolute_url(request, reverse("board_arcade:table", args=[code]))


def link_preview(request: HttpRequest, match: Match, catalog: Catalog) -> dict[str, str]:
    """What a chat app shows for a table's link. It names nobody, since such apps keep copies."""
    title = table_title(match)
    if match.stage is Stage.LOBBY:
        title = _("Join a game of %(title)s") % {"title": title}
    poster = match.header.game.poster(match.setup.options)
    own_cover = {"image": absolute_url(request, static(poster))} if poster else {}
    return {
        "title": title,
        "description": _("Open the link to play or watch, right in your browser."),
        "url": absolute_url(request, reverse("board_arcade:table", args=[match.header.code])),
        **(catalog.uploaded_cover(request, match.header) or own_cover),
    }
