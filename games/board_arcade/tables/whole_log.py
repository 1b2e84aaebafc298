"""Every line of a match's log so far. The table itself shows only the last four."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from board_arcade.display import naming
from board_arcade.display.scene import all_lines
from board_arcade.engine.guard import Guard
from board_arcade.engine.sharing import sharing
from board_arcade.players.identity import players_of
from board_arcade.web.access import personal, wants_json

from .by_code import history_or_404


@personal
@require_safe
def whole_log(request: HttpRequest, code: str) -> HttpResponse:
    states = history_or_404(request, code)
    last, players = states[-1], players_of(request)
    with Guard(last.header), sharing():
        lines = all_lines(states, players)
        if wants_json(request):
            return JsonResponse({"lines": lines})
        context = {
            "lines": [{**line, "side": last.setup.sides[line["seat"]]} for line in lines],
            "title": naming.table_title(last),
            "game": last.header.game.name,
            "stylesheet": last.header.game.stylesheet,
            "code": last.header.code,
        }
    return TemplateResponse(request, "board_arcade/table/whole_log.html", context)
