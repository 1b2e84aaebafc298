from typing import cast

from django.dispatch import Signal
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from board_arcade.display.naming import table_title
from board_arcade.matches.state import Match, Stage
from board_arcade.web.links import absolute_url

INVITE_HEADER = "X-Arcade-Invite"

cover_wanted = Signal()
"""Internal. Sent with `request` and `header`. The catalog answers for an uploaded cover."""


def invite_link(request: HttpRequest, code: str) -> str:
    """The table's own page, or the page of the site whose frame is asking."""
    start = request.headers.get(INVITE_HEADER, "")
    if start.startswith(("https://", "http://")):
        return start + code
    return absolute_url(request, reverse("board_arcade:table", args=[code]))


def link_preview(request: HttpRequest, match: Match) -> dict[str, str]:
    """What a chat app shows for a table's link. It names nobody, since such apps keep copies."""
    title = table_title(match)
    if match.stage is Stage.LOBBY:
        title = _("Join a game of %(title)s") % {"title": title}
    return {
        "title": title,
        "description": _("Open the link to play or watch, right in your browser."),
        "url": absolute_url(request, reverse("board_arcade:table", args=[match.header.code])),
        **_picture(request, match),
    }


def _picture(request: HttpRequest, match: Match) -> dict[str, str]:
    for _receiver, cover in cover_wanted.send(None, request=request, header=match.header):
        if cover:
            return cast(dict[str, str], cover)
    poster = match.header.game.poster(match.setup.options)
    return {"image": absolute_url(request, static(poster))} if poster else {}
