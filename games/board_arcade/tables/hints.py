"""The best bot's advice, for someone who is alone with bots."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from board_arcade.display.offers import foresee
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.hiding import seen_on_turn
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
    turn = match.position.turn
    may_ask = match.gives_hints() and turn in match.seats_of(players_of(request))
    try:
        with Guard(match.header):
            if not may_ask or refereeing.awaited(match.offered) == "roll":
                raise Refused("no_hint")
            in_our_language = translation.override(translation.get_language())(advice_in)
            answer = thinker_for(match.header.game).submit(in_our_language, match).result()
            if answer is None:
                raise Refused("no_hint")
    except GameFailed:
        raise Refused("no_hint", _("There is no hint this time.")) from None
    # A win with a hint is no weekly win.
    Participant.objects.filter(table=match.header.id, seat=turn).update(took_hint=True)
    if wants_json(request):
        return JsonResponse(answer)
    return render_table(request, match, catalog, notice=answer["text"])


def advice_in(match: Match) -> dict[str, Any] | None:
    """The game's hint for the seat on turn, from no more than that seat knows."""
    setup, position = match.setup, seen_on_turn(match.setup.turns, match.position)
    if (advice := setup.game.hint(setup, position)) is None:
        return None
    chosen, reason = advice
    action = refereeing.on_offer(setup.turns, match.position, chosen)
    if isinstance(action, Roll):
        move: dict[str, Any] = {"label": _("Roll the dice")}
    else:
        move = {
            "action": setup.turns.write(action),
            "label": str(setup.presenter.label(position, action)),
            **foresee(setup, position, action),
        }
    return {"after": match.actions, "text": f"{move['label']}. {reason}", **move}
