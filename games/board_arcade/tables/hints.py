from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from board_arcade.engine.rules import Refused
from board_arcade.players.identity import players_of
from board_arcade.web.access import personal, wants_json

from .by_code import history_or_404
from .pages import render_table
from .surroundings import Catalog


@personal
@require_safe
def hint(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    match = history_or_404(request, code)[-1]
    position = match.position
    may_ask = match.gives_hints() and position.turn in match.seats_of(players_of(request))
    advice = match.header.game.hint(match.setup, position) if may_ask and position.moves else None
    if advice is None:
        raise Refused("no_hint")
    move, reason = advice
    text = f"{match.setup.wording.offer(position, move)}. {reason}"
    if wants_json(request):
        return JsonResponse({"after": match.actions, "from": move.origin, "text": text})
    return render_table(request, match, catalog, notice=text)
