"""Moves a seat to another device, by a code that the first device shows and the second enters."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from board_arcade.display.naming import person_names, table_title
from board_arcade.display.qr import qr_code
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import codes, commands, parsing
from board_arcade.matches.state import Match
from board_arcade.players import hooks
from board_arcade.players.identity import ensure_player, is_signed_in, players_of
from board_arcade.players.origins import origin_for_one_use
from board_arcade.storage import queries, reading, seat_codes
from board_arcade.web.access import personal, wants_json

from .by_code import match_or_404
from .catalog_interface import Catalog
from .room import NEWCOMER, invite_link, try_out

PARAMETER = "seat"


@personal
@require_POST
def seat_code(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    match = match_or_404(request, code)
    number, players = parsing.read(request.POST, "person", int), players_of(request)
    person = next((p for p in match.seated() if p.number == number and p.player in players), None)
    if person is None:
        raise Refused("not_seated")
    if match.ending:
        raise Refused("game_over")
    origin = origin_for_one_use(request)
    # A seat that is rated or reserved stays with its account, which has it on every device.
    secret = "" if person.has_account else seat_codes.issue(match, person, origin)
    home = catalog.home_of(request, match.header.listing)
    # Another site's frame knows neither our guests nor our accounts.
    is_here = home is not None and home.is_on_this_site(request)
    link = invite_link(request, secret or code, home if is_here else None)
    context = {
        "code": secret and codes.spaced(secret),
        "is_signed_in": is_signed_in(request),
        "link": link,
        "qr": qr_code(link),
        "minutes": max(1, round(seat_codes.lifetime(origin) / 60)),
        "table_url": reverse("board_arcade:table", args=[code]),
    }
    if wants_json(request):
        html = render_to_string("board_arcade/table/moving/dialog.html", context)
        return JsonResponse({"html": html})
    return TemplateResponse(request, "board_arcade/table/moving/page.html", context)


def address_for(request: HttpRequest, code: str, route: str) -> str | None:
    """Where a seat's code leads, in place of a table's. Raises `Refused` if it is used up."""
    table = table_code_for(request, code)
    return table and reverse(route, args=[table], query={PARAMETER: code})


def table_code_for(request: HttpRequest, code: str) -> str | None:
    """The code of the table at which a seat's code offers a seat. Raises as `address_for` does."""
    try:
        match = reading.load(table := seat_codes.table_code_for(code))
    except reading.NoSuchTable:
        return None
    if not (seat_codes.person_for(match, code) or match.seats_of(players_of(request))):
        raise Refused("seat_code_spent")
    return table


def offer_context(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    """What a visitor with a seat's code is offered. Only their post uses the code up."""
    code = codes.read_code(request.GET.get(PARAMETER, ""))
    person = seat_codes.person_for(match, code) if code else None
    if person is None or person.player in players_of(request):
        return None
    with Guard(match.header):
        name = table_title(match) if match.header.solo else person_names(match)[person.number]
    return {"code": code, "name": name}


def take_seat(request: HttpRequest, match: Match) -> commands.MoveSeat:
    code = codes.read_code(parsing.read(request.POST, "code", str)) or ""
    if (person := seat_codes.person_for(match, code)) is None:
        raise Refused("seat_code_spent")
    hooks.require_permission(request, match.header.listing_slug, match.header.needs_sign_in)
    queries.require_room_for_a_table(players_of(request))
    if not players_of(request):
        try_out(match, commands.MoveSeat(person.number, person.player, NEWCOMER))
    return commands.MoveSeat(person.number, person.player, ensure_player(request))
