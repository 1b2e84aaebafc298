"""What a table's forms ask for. Lobbies, polling pages and pages without scripts use them."""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from board_arcade import timing
from board_arcade.display.match_view import Known, view_for
from board_arcade.display.time_notes import seconds_until
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import allowances, commands, deadlines, parsing, rematches
from board_arcade.matches.decide import decide
from board_arcade.matches.state import Match, Stage
from board_arcade.players import hooks
from board_arcade.players.identity import Players, ensure_player, players_of, recall, remember
from board_arcade.storage import presence, queries, store, uptime
from board_arcade.web import outages, rate_limits
from board_arcade.web.access import personal, status_of, wants_json
from board_arcade.web.refusals import explain

from . import other_device, strangers
from .by_code import match_or_404
from .catalog_interface import Catalog
from .pages import address_without_scripts, render_table
from .room import NEWCOMER, leaving_ends_room, try_out

logger = logging.getLogger(__name__)

# These do not wait for the socket, over which the seed would otherwise go.
BRINGS_SEED = (commands.Roll, commands.Move, commands.Accept)


@personal
@require_http_methods(["GET", "POST"])
def act(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    if request.method == "GET":
        # Without scripts, a refusal or a question leaves this address in the browser's bar.
        return redirect("board_arcade:table", code)
    match, refusal = match_or_404(request, code), None
    if not wants_json(request) and (question := _needs_confirming(request, match)):
        return render_table(request, match, catalog, confirm=question)
    try:
        match = _carry_out(request, match, catalog)
    except Refused as refused:
        if refused.code == "sign_in":
            raise
        refusal = refused
    except DatabaseError as error:
        outages.note(error)
        logger.warning("Match %s was not saved: %r", match.header.public_id, error)
        refusal = Refused("unavailable")
    status = status_of(refusal) if refusal else 200

    if wants_json(request):
        with Guard(match.header):
            return JsonResponse(_answer(request, match, refusal), status=status)
    if refusal:
        return render_table(request, match, catalog, status, notice=explain(refusal)["message"])
    # Someone who resigns is shown the result.
    players = players_of(request)
    has_resigned = match.header.arrangement and match.gets_result and not match.seats_of(players)
    if request.POST["do"] == "leave" and not has_resigned:
        return redirect(catalog.links("")["catalog"])
    sequel = match.sequel if rematches.goes_along(match, players) else ""
    return redirect(address_without_scripts(match, players, sequel or code))


def _answer(request: HttpRequest, match: Match, refusal: Refused | None) -> dict[str, Any]:
    now, players, known = time.time(), players_of(request), None
    with suppress(Refused):
        known = Known(*(parsing.read(request.POST, name, int) for name in ("version", "seen")))
    has_news = refusal or known != Known(match.version, match.actions)
    due = deadlines.next_tick_at(match, now)
    return {
        "people": [person.number for person in match.people_of(players)],
        "refused": refusal and explain(refusal),
        "update": view_for(match, players, now, known) if has_news else None,
        "due": None if due is None else seconds_until(due, now),
    }


def _needs_confirming(request: HttpRequest, match: Match) -> str:
    verb = request.POST.get("do", "")
    players = players_of(request)
    is_committed = match.stage is Stage.PLAYING or (match.gets_result and not match.ending)
    asks = (is_committed and not match.has_finished(players)) or leaving_ends_room(match, players)
    return verb if asks and "confirmed" not in request.POST and verb in ("rematch", "leave") else ""


def _carry_out(request: HttpRequest, match: Match, catalog: Catalog) -> Match:
    """Does what a form asks. Whatever takes a seat asks the host's permission first."""
    command: commands.Command
    match parsing.read(request.POST, "do", str):
        case "poll":
            return _attend(match, players_of(request), timing.POLL_LEASE)
        case "continue":
            return _hurry(match, players_of(request))
        case "join":
            command = _join(request, match)
        case "accept":
            hooks.require_permission(request, match.header.listing_slug, match.header.needs_sign_in)
            # It must not start a live match for someone who has gone meanwhile.
            match = _attend(match, players_of(request), timing.POLL_LEASE)
            command = commands.Accept()
        case "take_seat":
            command = other_device.take_seat(request, match)
        case "rematch" | "rematch_with_bots" as verb:
            if match.header.is_public:
                match = store.take_attendance(match)
            command = _rematch(request, match, catalog, with_bots=verb != "rematch")
        case "start_now":
            # Where no page has a script, nothing else finds that someone who agreed has gone.
            match = _attend(match, players_of(request), timing.POLL_LEASE)
            command = strangers.start_now(request, match)
        case _:
            command = parsing.parse_command(request.POST, match.header.game)
    if isinstance(command, commands.Rename):
        hooks.require_unblanked(request, command.name)
    players = players_of(request)
    if isinstance(command, BRINGS_SEED) and "seed" in request.POST:
        match = store.run(match, commands.Seed(request.POST["seed"]), players)
    match = store.run(match, command, players)
    if isinstance(command, commands.SetPace):
        remember(request, "pace", match.settings.pace)
    if isinstance(command, commands.Rematch) and match.sequel == command.sequel.code:
        _remember_level(request, match, command.level)
    own = isinstance(command, commands.Join | commands.Rename) and match.people_of(players)
    if own:
        remember(request, "name", match.names.get(own[0].number, ""))
    if wants_json(request):
        return match
    if match.stage is Stage.SEEDING and match.seats_of(players):
        # A page without scripts sends no seed, so the match need not wait for one.
        match = store.run(match, commands.Seed(""), players)
    return _attend(match, players, timing.FORM_LEASE)


def _join(request: HttpRequest, match: Match) -> commands.Join:
    hooks.require_permission(request, match.header.listing_slug, match.header.needs_sign_in)
    players = players_of(request)
    queries.require_room_for_a_table(players)
    if match.settings.listed and not match.people_of(players):
        strangers.require_no_block(request, match.seated())
    if allowances.is_busy(match) and players.isdisjoint(match.usage):
        # Otherwise one visitor could use up the table, as one new guest after another.
        rate_limits.count_newcomer(request, match.header.id)
    another = parsing.read(request.POST, "another", bool)
    typed = parsing.read(request.POST, "name", str).strip()
    hooks.require_unblanked(request, typed)
    if not players:
        try_out(match, commands.Join(NEWCOMER, typed, another))
    if "name" in request.POST and not (typed or another) and recall(request, "name", ""):
        # The form offered the remembered name, and the visitor cleared it.
        remember(request, "name", "")
    name = typed if typed or another else hooks.name_of(request)
    return commands.Join(ensure_player(request), name, another)


def _rematch(
    request: HttpRequest, match: Match, catalog: Catalog, with_bots: bool
) -> commands.Rematch:
    hooks.require_permission(request, match.header.listing_slug, match.header.needs_sign_in)
    level, players = parsing.read(request.POST, "level", str), players_of(request)
    command = commands.Rematch(match.header.for_new_table(), with_bots, level)
    if not match.sequel:
        catalog.require_new_games(request, match.header)
        if match.stage is Stage.OVER:
            queries.require_room_for_a_table(players)
        if invited := rematches.invited(match, players):
            command = replace(command, gone=strangers.beyond_invitation(request, invited))
        if match.seats_of(players) and rematches.has_strangers(match, players):
            command = strangers.on_public_terms(request, match, catalog, command)
    with Guard(match.header):
        opens_table = decide(match, command, players, time.time()).sequel is not None
    if opens_table:
        rate_limits.count_new_table(request)
    return command


def _remember_level(request: HttpRequest, match: Match, level: str) -> None:
    """Adds it to the choices that the catalog keeps for the listing's Play button."""
    if level and match.header.listing:
        key, memory = match.header.listing.hex, recall(request, "choices", {})
        remember(request, "choices", {**memory, key: {**memory.get(key, {}), "level": level}})


def _attend(match: Match, players: Players, seconds: float) -> Match:
    """Count `players` as present for `seconds`, and do whatever is due."""
    here = frozenset(person.player for person in match.people_of(players))
    leases = presence.arrive(match.header.id, here, presence.HTTP, seconds)
    is_timed = match.stage is Stage.PLAYING and match.settings.clock
    known = uptime.recent() if is_timed else None
    return store.run(match, commands.Tick(here, leases, uptime=known))


def _hurry(match: Match, players: Players) -> Match:
    match = _attend(match, players, timing.FORM_LEASE)
    if not match.seats_of(players):
        return match
    return store.hurry(store.run(match, commands.Resume(), players), players)
