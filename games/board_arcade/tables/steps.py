"""The later steps of a turn, which a push does not list."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from board_arcade.display.offers import offers_after
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import parsing
from board_arcade.matches.sight import is_covered, position_for
from board_arcade.players.identity import players_of
from board_arcade.web.access import personal

from .by_code import match_or_404

TAKEN = re.compile(r"([0-9]{1,5}(,[0-9]{1,5}){0,49})?")


@personal
@require_safe
def steps(request: HttpRequest, code: str) -> HttpResponse:
    match = match_or_404(request, code)
    taken = request.GET.get("taken", "")
    if not TAKEN.fullmatch(taken):
        raise Refused("malformed")
    if parsing.read(request.GET, "after", int) != match.actions or match.ending:
        raise Refused("stale")
    players = players_of(request)
    if match.position.turn not in match.seats_of(players) or is_covered(match, players):
        raise Refused("not_your_turn")
    with Guard(match.header):
        path = [int(index) for index in taken.split(",") if index]
        position = position_for(match, players)
        return JsonResponse({"moves": offers_after(match.setup, position, path)})
