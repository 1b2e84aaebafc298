"""A visitor's own tables: a few in the catalog, and all of them on a page of their own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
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

ROWS_ON_A_SHELF = 6
ROWS_ON_A_PAGE = 12

LISTS: dict[str, tuple[Any, Callable[[Players], QuerySet[Table]]]] = {
    "unfinished": (_("Under way"), queries.tables_under_way),
    "finished": (_("Finished"), queries.finished_tables),
    "dismissed": (_("Dismissed"), partial(queries.tables_of, dismissed=True)),
}


def shelf(tables: QuerySet[Table], players: Players) -> list[Row]:
    """The first few of these tables, for the catalog's page."""
    return rows_for(list(queries.for_lists(tables)[:ROWS_ON_A_SHELF]), players)


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def your_games(request: HttpRequest) -> HttpResponse:
    players = players_of(request)
    if request.method == "POST":
        _dismiss(request, players)
        is_from_catalog = "catalog" in request.POST
        route = "board_arcade:catalog" if is_from_catalog else "board_arcade:your-games"
        return redirect(reverse(route, query=request.GET))
    chosen = request.GET.get("list", "")
    chosen = chosen if chosen in LISTS else next(iter(LISTS))
    tables = queries.for_lists(LISTS[chosen][1](players))
    page = Paginator(tables, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "lists": {name: title for name, (title, _find) in LISTS.items()},
        "shown": chosen,
        "page": page,
        "rows": rows_for(list(page), players),
    }
    return TemplateResponse(request, "board_arcade/catalog/your_games.html", context)


def _dismiss(request: HttpRequest, players: Players) -> None:
    """Takes a table off the player's lists, or puts it back. They keep their seat."""
    code = codes.read_code(parsing.read(request.POST, "table", str))
    is_dismissed = not parsing.read(request.POST, "restore", bool)
    table = Table.objects.filter(code=code).values_list("pk", flat=True).first()
    with writing():
        own = Participant.objects.filter(table=table, player__in=list(players))
        own.update(dismissed=is_dismissed)
