"""What a player who comes back is shown: what they missed, and the next table that waits."""

import time
from itertools import pairwise
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from board_arcade import timing
from board_arcade.display.awaited import calls_for
from board_arcade.display.scene import all_lines
from board_arcade.engine.sharing import sharing
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players, players_of, token_of
from board_arcade.storage import presence, reading, waits


def missed_lines(match: Match, players: Players) -> list[dict[str, Any]]:
    """The log since the visitor was last at a match by the day. It is empty once they are back."""
    if not (match.settings.days and match.actions and (seats := match.seats_of(players))):
        return []
    leases = presence.read([match.header.id])[match.header.id]
    if (present_until := max(leases.get(player, 0) for player in players)) > time.time():
        return []
    # A lease outlasts its visit by up to this. Seeing a line twice is better than missing it.
    left_at, seen = present_until - timing.FORM_LEASE, 0
    states = reading.history(match.header.code)
    for before, after in pairwise(states):
        is_own_choice = before.position.turn in seats and not before.is_forced
        if after.actions > before.actions and (is_own_choice or after.waiting_since < left_at):
            seen = after.actions
    with sharing():
        lines = all_lines(states, players)
    sides = match.setup.sides
    return [{**x, "colour": sides[x["seat"]].colour} for x in lines if x["number"] > seen]


def next_table(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    if not (players := players_of(request)):
        return None
    others = waits.open_for(players).exclude(table=match.header.id)
    if token_of(request):
        # A frame can show only its own game.
        others = others.filter(table__listing=match.header.listing)
    if not (waiting := list(others.select_related("table"))):
        return None
    (call,) = calls_for(waiting[:1])
    return {
        "call": call,
        "more": len(waiting) - 1,
        "url": reverse("board_arcade:table", args=[call.table.code]),
        "is_same_game": call.table.listing == match.header.listing,
    }
