"""A visitor's own tables: a few in the catalog, and all of them on a page or in a tag."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from board_arcade.display.progress import Row, rows_for
from board_arcade.matches import codes, parsing
from board_arcade.players.identity import Players, players_of
from board_arcade.storage import queries
from board_arcade.storage.locks import writing
from board_arcade.storage.models import Participant, Table
from board_arcade.web.access import personal

from .models import Listing

ROWS_ON_A_SHELF = 6
ROWS_ON_A_PAGE = 12

LISTS: dict[str, tuple[Any, Callable[[Players], QuerySet[Table]]]] = {
    "unfinished": (_("Under way"), queries.tables_under_way),
    "finished": (_("Finished"), queries.finished_tables),
    "dismissed": (_("Dismissed"), partial(queries.tables_of, dismissed=True)),
}


def shelf(request: HttpRequest, tables: QuerySet[Table], listings: Iterable[Listing]) -> list[Row]:
    """The first few of these tables, for a page of the catalog that has loaded `listings`."""
    return _rows(request, list(queries.for_lists(tables)[:ROWS_ON_A_SHELF]), listings)


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def your_games(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _dismiss(request)
        is_from_catalog = "catalog" in request.POST
        route = "board_arcade:catalog" if is_from_catalog else "board_arcade:your-games"
        return redirect(reverse(route, query=request.GET))
    return TemplateResponse(request, "board_arcade/catalog/your_games.html", _lists(request))


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def part(request: HttpRequest) -> HttpResponse:
    """The lists without a page around them, for the script of a tag or a frame."""
    if request.method == "POST":
        _dismiss(request)
    html = render_to_string("board_arcade/catalog/own_lists.html", _lists(request), request)
    return JsonResponse({"html": html}) if request.method == "POST" else HttpResponse(html)


def _lists(request: HttpRequest) -> dict[str, Any]:
    chosen = request.GET.get("list", "")
    chosen = chosen if chosen in LISTS else next(iter(LISTS))
    tables = _of_listings(LISTS[chosen][1](players_of(request)), request.GET.getlist("listing"))
    page = Paginator(queries.for_lists(tables), ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    listings = Listing.objects.filter(key__in={table.listing for table in page})
    return {
        "lists": {name: title for name, (title, _find) in LISTS.items()},
        "shown": chosen,
        "page": page,
        "rows": _rows(request, list(page), listings),
    }


def _of_listings(tables: QuerySet[Table], keys: list[str]) -> QuerySet[Table]:
    try:
        return tables.filter(listing__in=[UUID(key) for key in keys]) if any(keys) else tables
    except ValueError:
        return tables.none()


def _rows(request: HttpRequest, tables: list[Table], listings: Iterable[Listing]) -> list[Row]:
    """Each table's row. It leads to a home only on this site, where the visitor has their seat."""
    rows = rows_for(tables, players_of(request))
    known = {listing.key: listing for listing in listings}

    def at_home(table: Table) -> str:
        if table.listing in known:
            home = known[table.listing].homepage
            return home.way_back(request, table.code) if home else ""
        # A redirect saves the page a query for a listing that it does not show.
        query = {"code": table.code, "home": ""}
        return reverse("board_arcade:join", query=query) if table.listing else ""

    return [row._replace(at_home=at_home(row.table)) for row in rows]


def _dismiss(request: HttpRequest) -> None:
    """Takes a table off the player's lists, or puts it back. They keep their seat."""
    code = codes.read_code(parsing.read(request.POST, "table", str))
    is_dismissed = not parsing.read(request.POST, "restore", bool)
    table = Table.objects.filter(code=code).values_list("pk", flat=True).first()
    players = players_of(request)
    with writing():
        own = Participant.objects.filter(table=table, player__in=list(players))
        own.update(dismissed=is_dismissed)
