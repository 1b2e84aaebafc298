"""Leads a player from a finished room to its rematch, where their clock may be running.

The finished room's address outlives it: in the invitation, and in the links of a host's header.
"""

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.engine.guard import GameFailed
from board_arcade.matches.state import Match
from board_arcade.players.identity import Players, players_of
from board_arcade.storage import queries, store
from board_arcade.storage.damage import Damaged

# A table's page leads on unless its query has this.
RESULT = "result"
# Its `part/` leads on only if the query has this, since an open page moves on by itself.
ONWARD = "onward"


def page_instead(request: HttpRequest, match: Match) -> str | None:
    if RESULT not in request.GET:
        return _address(request, match, "board_arcade:table")
    # A page that may yet move on to a rematch must not leave links that insist on the result.
    return None if match.sequel else reverse("board_arcade:table", args=[match.header.code])


def part_instead(request: HttpRequest, match: Match) -> str | None:
    return _address(request, match, "board_arcade:part") if ONWARD in request.GET else None


def _address(request: HttpRequest, match: Match, route: str) -> str | None:
    if match.header.solo or not match.sequel:
        return None
    code = _rematch_in_play(match, players_of(request))
    return reverse(route, args=[code]) if code else None


def _rematch_in_play(match: Match, players: Players) -> str | None:
    """The code of the series' latest game, if these players still have to play in it."""
    if not queries.has_unfinished_table(players):
        return None
    try:
        while match.sequel and match.people_of(players):
            match = store.load(match.sequel)
    except (store.NoSuchTable, Damaged, GameFailed):
        return None
    is_playing = not match.ending and match.seats_of(players) and not match.has_finished(players)
    return match.header.code if is_playing else None
