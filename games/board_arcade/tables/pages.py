import logging
import time
from contextlib import suppress
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.http import require_safe

from board_arcade.display.guide import guide_context
from board_arcade.display.match_view import view_for
from board_arcade.display.naming import table_title
from board_arcade.display.offers import has_steps
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.matches.codes import read_code
from board_arcade.matches.state import Match, Stage
from board_arcade.players.identity import Players
from board_arcade.players.sites import site_named_in
from board_arcade.storage.damage import Damaged
from board_arcade.web.access import personal
from board_arcade.web.homes import wanted_home
from board_arcade.web.links import absolute_url
from board_arcade.web.refusals import explain

from . import other_device
from .by_code import match_or_404
from .catalog_interface import Catalog
from .context import WHOLE_TURNS, table_context
from .trouble import trouble_page


@personal
@require_safe
def table_page(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    clean = read_code(code)
    if clean and clean != code:
        return redirect("board_arcade:table", clean)
    try:
        return render_table(request, match_or_404(request, clean or ""), catalog)
    except Http404:
        return _try_as_seat_code(request, catalog, clean or "", typed=code)
    except (Damaged, GameFailed) as trouble:
        return trouble_page(request, code, catalog, trouble)


def render_table(
    request: HttpRequest, match: Match, catalog: Catalog, status: int = 200, **extra: str
) -> HttpResponse:
    """A table's whole page. `extra` may hold a `notice` to show, or a command to `confirm`."""
    table = table_context(request, match, catalog) | extra
    with Guard(match.header):
        meta = _link_preview(request, match, catalog)
    # The listing is for the blocks that a host's layout adds.
    listing = catalog.public_listing(request, match.header.listing)
    context = {"table": table, "meta": meta, "listing": listing}
    return TemplateResponse(request, "board_arcade/table/page.html", context, status=status)


def address_without_scripts(match: Match, players: Players, code: str) -> str:
    """Where a form leads. If a turn of several steps is next, that page lists every whole turn."""
    is_on_turn = match.stage is Stage.PLAYING and match.position.turn in match.seats_of(players)
    with Guard(match.header):
        lists_turns = is_on_turn and has_steps(view_for(match, players, time.time())["moves"])
    return reverse(
        "board_arcade:table", args=[code], query={WHOLE_TURNS: "on"} if lists_turns else {}
    )


def _link_preview(request: HttpRequest, match: Match, catalog: Catalog) -> dict[str, str]:
    """What a chat app shows for a table's link. It names nobody, since such apps keep copies."""
    title = table_title(match)
    if match.stage is Stage.LOBBY and not match.header.arrangement:
        title = _("Join a game of %(title)s") % {"title": title}
    poster = match.header.game.poster(match.setup.options)
    own_cover = {"image": absolute_url(request, static(poster))} if poster else {}
    return {
        "title": title,
        "description": _("Open the link to play or watch, right in your browser."),
        "url": absolute_url(request, reverse("board_arcade:table", args=[match.header.code])),
        **(catalog.uploaded_cover(request, match.header) or own_cover),
    }


@personal
@require_safe
def table_part(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    """The table without a page around it, from which the script takes what has changed."""
    try:
        match = match_or_404(request, code)
    except Http404:
        with suppress(Refused):
            if address := other_device.address_for(request, code, "board_arcade:part"):
                return redirect(address)
        raise
    return HttpResponse(table_html(request, match, catalog))


def table_html(request: HttpRequest, match: Match, catalog: Catalog) -> str:
    context = {"table": table_context(request, match, catalog)}
    return render_to_string("board_arcade/table/table.html", context, request)


@personal
@require_safe
def table_guide(request: HttpRequest, code: str) -> HttpResponse:
    match = match_or_404(request, code)
    with Guard(match.header):
        context = {"title": table_title(match), **guide_context(match.setup)}
    context["arcade_site"] = site_named_in(request)
    return TemplateResponse(request, "board_arcade/guide.html", context)


@personal
@require_safe
def join_by_code(request: HttpRequest, catalog: Catalog) -> HttpResponse:
    typed = request.GET.get("code", "")
    if (code := read_code(typed)) is None:
        problem = _("A room code has ten letters and digits, and never 0, 1, I, L or O.")
        return _ask_for_code(request, catalog, typed, problem, status=400)
    try:
        # A damaged table's own page says so.
        with suppress(Damaged):
            listing = match_or_404(request, code).header.listing
            if home := wanted_home(request, catalog.home_of(request, listing)):
                return redirect(home.invite(code))
    except Http404:
        return _try_as_seat_code(request, catalog, code, typed)
    return redirect("board_arcade:table", code)


def _try_as_seat_code(
    request: HttpRequest, catalog: Catalog, code: str, typed: str
) -> HttpResponse:
    """Follows a code that names no table as a seat's code, or else asks for it again."""
    try:
        if address := other_device.address_for(request, code, "board_arcade:table"):
            return redirect(address)
    except Refused as refusal:
        return _ask_for_code(request, catalog, typed, explain(refusal)["message"], status=410)
    problem = _("No table has that code. Check it, or ask for the link again.")
    return _ask_for_code(request, catalog, typed, problem)


def _ask_for_code(
    request: HttpRequest, catalog: Catalog, typed: str, problem: str, status: int = 404
) -> HttpResponse:
    context = {"typed": typed[:200], "problem": problem, "urls": catalog.links("")}
    return TemplateResponse(request, "board_arcade/table/missing.html", context, status=status)


@cache
def _warn_of_polling() -> None:
    logging.getLogger(__name__).warning(
        "A table's socket arrived as plain HTTP, so players are polling. Serve the site with "
        "daphne, and let any proxy pass on WebSocket upgrades."
    )


@xframe_options_deny
def socket_unavailable(request: HttpRequest, code: str) -> HttpResponse:
    """What a socket's request meets where nothing upgrades it. The script then polls."""
    _warn_of_polling()
    return HttpResponse(status=426, headers={"Upgrade": "websocket"})
