"""The visitor's own HTML, which the script of a tag or a frame asks for."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from board_arcade.catalog import for_tables
from board_arcade.catalog.choices import catalog_card, remembered, wished
from board_arcade.catalog.models import Listing
from board_arcade.catalog.open_rooms import open_rooms
from board_arcade.catalog.starting import solo_table, unfinished_solo_table
from board_arcade.conf import settings
from board_arcade.engine.guard import GameFailed
from board_arcade.matches.codes import read_code
from board_arcade.players.identity import players_of
from board_arcade.storage import reading
from board_arcade.storage.damage import Damaged
from board_arcade.storage.models import Table
from board_arcade.tables import other_device
from board_arcade.tables.arranged import reservations
from board_arcade.tables.by_code import match_or_404
from board_arcade.tables.context import table_context
from board_arcade.tables.pages import table_html
from board_arcade.web.access import personal

from .lost_slugs import slugs_of, tables_under


@personal
@require_safe
def table(request: HttpRequest, slug: str) -> HttpResponse:
    if not (context := _resumed_table(request) or _listings_table(request, slug)):
        raise Http404("This game is not available.")
    if "match" not in context["config"]:
        # An opening position has no address of its own from which to get a new CSRF token.
        query = request.GET.copy()
        drawn = query.pop("drawn", [])
        context["urls"]["part"] = f"{request.path}?{query.urlencode()}"
        if context["shape"] in drawn and context["board"]["template"]:
            context["board"]["template"] = "board_arcade/table/no_board.html"
    return render(request, "board_arcade/table/table.html", {"table": context})


def _resumed_table(request: HttpRequest) -> dict[str, Any] | None:
    """The match that the element showed before it left the page, if it is still this visitor's."""
    if code := read_code(request.GET.get("table", "")):
        own = Table.objects.filter(participants__player__in=list(players_of(request)))
        if own.filter(code=code).exists():
            with suppress(Damaged, GameFailed, reading.NoSuchTable):
                return table_context(request, reading.load(code), for_tables)
    return None


def _listings_table(request: HttpRequest, slug: str) -> dict[str, Any] | None:
    for listing in Listing.objects.public().named(slug).working():
        table = solo_table(request, wished(request, listing))
        return {"reservations": reservations(request, listing.key), **table}
    running = tables_under([slug]).first()
    return unfinished_solo_table(request, running.listing) if running and running.listing else None


@personal
@require_safe
def invited(request: HttpRequest, slug: str) -> HttpResponse:
    """The table that a room's or a seat's code names, for a tag of this listing.

    `to` is the slug in an invite link. A plain 404 says that the link is for another listing.
    """
    listing = get_object_or_404(Listing.objects.public(), slug=slug)
    if (to := request.GET.get("to")) and to not in slugs_of(listing):
        raise Http404("This invite is for another listing.")
    code = read_code(request.GET.get("code", "")) or ""
    try:
        match = match_or_404(request, code)
    except Http404:
        if table_code := other_device.table_code_for(request, code):
            query = {"code": table_code, other_device.PARAMETER: code}
            return redirect(reverse("board_arcade:invite-part", args=[slug], query=query))
        return _not_here(
            "no_table", _("No table has that code. Check it, or ask for the link again.")
        )
    if match.header.listing != listing.key:
        return _not_here("other_game", _("That code is for another game."))
    return HttpResponse(table_html(request, match, for_tables))


def _not_here(reason: str, message: str) -> HttpResponse:
    return JsonResponse({"refused": {"code": reason, "message": message}}, status=404)


@personal
@require_safe
def rooms(request: HttpRequest, slug: str) -> HttpResponse:
    summaries = open_rooms(request, get_object_or_404(Listing.objects.public(), slug=slug))
    return render(request, "board_arcade/embedding/open_rooms.html", {"summaries": summaries})


def folded_lists(keys: list[UUID | None], listing: Listing | None) -> dict[str, str]:
    """Where a script finds the visitor's games of these listings, and the open rooms."""
    urls = {"games": reverse("board_arcade:your-games-part", query={"listing": keys})}
    if listing and settings.LIST_ROOMS:
        urls["rooms"] = reverse("board_arcade:rooms-part", args=[listing.slug])
    return urls


@personal
@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    listings = Listing.objects.public().working()
    context = {"cards": [catalog_card(remembered(request, each), request) for each in listings]}
    return render(request, "board_arcade/catalog/cards.html", context)
