"""The page of a table that is damaged, or that its game cannot draw."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from board_arcade.display.summaries import summarise
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed
from board_arcade.players.identity import players_of
from board_arcade.storage.models import Table
from board_arcade.web.refusals import explain

from .catalog_interface import Catalog


def trouble_page(request: HttpRequest, code: str, catalog: Catalog, why: Refused) -> HttpResponse:
    table = Table.objects.defer("secret").get(code=code)
    own = table.participants.filter(player__in=list(players_of(request)))
    context = {
        **explain(why),
        "title": summarise([table])[0].title,
        "table": table,
        "urls": catalog.links(table.listing_slug, catalog.home_of(request, table.listing)),
        # A damaged table cannot be left, but it is in nobody's lists either.
        "can_leave": isinstance(why, GameFailed) and not table.ending and own.exists(),
    }
    return TemplateResponse(request, "board_arcade/table/trouble.html", context)
