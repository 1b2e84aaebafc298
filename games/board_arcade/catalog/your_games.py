"""A visitor's own tables: a few in the catalog, and all of them on a page of their own."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from board_arcade.display.progress import rows_for
from board_arcade.matches import codes, parsing
from board_arcade.players.identity import Players, players_of
from board_arcade.storage import queries
from board_arcade.storage.locks import writing
from board_arcade.storage.models import Participant, Table
from board_arcade.web.access import personal

ROWS_ON_A_SHELF = 6
ROWS_ON_A_PAGE = 12

LISTS = {
    "unfinished": (_("Under way"), queries.tables_under_way),
    "finished": (_("Finished"), queries.finished_tables),
    "dismissed": (_("Dismissed"), queries.tables_of),
}


def shelves(players: Players) -> dict[str, Any]:
    """The first few of a visitor's unfinished and recent tables, for the catalog's page."""

    def first(tables: QuerySet[Table]) -> list[Table]:
        return list(queries.for_lists(tables.exclude(queries.dismissed(players)))[:ROWS_ON_A_SHELF])

    return {
        "unfinished": rows_for(first(queries.tables_under_way(players)), players),
        "recent": rows_for(first(queries.recent_tables(players)), players),
        "has_played": True,
    }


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
    is_dismissed = queries.dismissed(players)
    tables = LISTS[chosen][1](players).filter(
        is_dismissed if chosen == "dismissed" else ~is_dismissed
    )
    tables = queries.for_lists(tables)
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
