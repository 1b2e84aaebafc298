"""The best bot's advice, for someone who is alone with bots."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.rules import Refused
from board_arcade.engine.thinking import thinker_for
from board_arcade.players.identity import players_of
from board_arcade.web.access import personal, wants_json

from .by_code import history_or_404
from .catalog_interface import Catalog
from .pages import render_table


@personal
@require_safe
def hint(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    match = history_or_404(request, code)[-1]
    game, position = match.header.game, match.position
    may_ask = match.gives_hints() and position.turn in match.seats_of(players_of(request))
    if not (may_ask and position.moves):
        raise Refused("no_hint")
    try:
        with Guard(match.header):
            in_our_language = translation.override(translation.get_language())(game.hint)
            advice = thinker_for(game).submit(in_our_language, match.setup, position).result()
            if advice is None:
                raise Refused("no_hint")
            move, reason = advice
            text = f"{match.setup.wording.offer(position, move)}. {reason}"
    except GameFailed:
        raise Refused("no_hint", _("There is no hint this time.")) from None
    if wants_json(request):
        return JsonResponse({"after": match.actions, "from": move.origin, "text": text})
    return render_table(request, match, catalog, notice=text)
