"""The visitor's own HTML, which the script of a tag or a frame asks for."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from board_arcade.catalog import for_tables
from board_arcade.catalog.choices import remembered, wished
from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import solo_table, unfinished_solo_table
from board_arcade.engine.guard import GameFailed
from board_arcade.matches.codes import read_code
from board_arcade.players.identity import players_of
from board_arcade.storage import reading
from board_arcade.storage.damage import Damaged
from board_arcade.storage.models import Table
from board_arcade.tables.arranged import reservations
from board_arcade.tables.context import table_context
from board_arcade.web.access import personal

from . import frames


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
    running = frames.table_under_way(slug)
    return unfinished_solo_table(request, running.listing) if running and running.listing else None


@personal
@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    listings = Listing.objects.public().working()
    context = {"cards": [remembered(request, listing).card() for listing in listings]}
    return render(request, "board_arcade/catalog/cards.html", context)
