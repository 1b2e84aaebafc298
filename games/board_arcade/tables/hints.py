"""The best bot's advice, for someone who is alone with bots."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from board_arcade.display.scene import motions_of
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import Refused, Roll
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.thinking import thinker_for
from board_arcade.matches.state import Match
from board_arcade.players.identity import players_of
from board_arcade.storage.models import Participant
from board_arcade.web.access import personal, wants_json

from .by_code import match_or_404
from .catalog_interface import Catalog
from .pages import render_table


@personal
@require_http_methods(["GET", "POST"])
def hint(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    if request.method == "GET":
        # Without scripts, a hint leaves this address in the browser's bar.
        return redirect("board_arcade:table", code)
    match = match_or_404(request, code)
    game, position = match.header.game, match.position
    may_ask = match.gives_hints() and position.turn in match.seats_of(players_of(request))
    try:
        with Guard(match.header):
            if not may_ask or refereeing.awaited(match.offered) == "roll":
                raise Refused("no_hint")
            in_our_language = translation.override(translation.get_language())(game.hint)
            advice = thinker_for(game).submit(in_our_language, match.setup, position).result()
            if advice is None:
                raise Refused("no_hint")
            answer = _advice(match, *advice)
    except GameFailed:
        raise Refused("no_hint", _("There is no hint this time.")) from None
    # A win with a hint is no weekly win.
    Participant.objects.filter(table=match.header.id, seat=position.turn).update(took_hint=True)
    if wants_json(request):
        return JsonResponse(answer)
    return render_table(request, match, catalog, notice=answer["text"])


def _advice(match: Match, chosen: Any, reason: object) -> dict[str, Any]:
    setup, position = match.setup, match.position
    action = refereeing.on_offer(setup.turns, position, chosen)
    if isinstance(action, Roll):
        move: dict[str, Any] = {"label": _("Roll the dice")}
    else:
        move = {
            "action": setup.turns.write(action),
            "label": str(setup.presenter.label(position, action)),
            "motions": motions_of(setup, refereeing.act(setup.turns, position, action)),
        }
    return {"after": match.actions, "text": f"{move['label']}. {reason}", **move}
