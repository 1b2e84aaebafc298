"""Links to a finished match's replay and review, and whom those pages speak to.

A frame opens them in a new tab, which lacks the frame's token. So its links name the player's
seat. That only chooses who is called "you", and gives no rights.
"""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from board_arcade.matches.state import Match
from board_arcade.players.identity import players_of, token_of

from .arranged import former_seats
from .links import upward

SEAT = "seat"
OWN_SEAT = "me"
KEPT = (OWN_SEAT, "host")


def replay_url(request: HttpRequest, match: Match) -> str:
    return _with_query(reverse("board_arcade:replay", args=[match.header.code]), request, match)


def review_url(request: HttpRequest, match: Match) -> str:
    """Empty if the match has no review, or none yet."""
    path: str = upward["review"](match)
    return path and _with_query(path, request, match)


def _with_query(path: str, request: HttpRequest, match: Match) -> str:
    query = kept_query(request)
    if token_of(request):
        seats = played_seats(request, match)
        query = {OWN_SEAT: str(seats[0])} if seats else {}
    return f"{path}?{urlencode(query)}" if query else path


def kept_query(request: HttpRequest) -> dict[str, str]:
    """What a tab that a frame opened carries from page to page."""
    return {name: request.GET[name] for name in KEPT if name in request.GET}


def played_seats(request: HttpRequest, match: Match) -> list[int]:
    """The visitor's seats, or those that they gave up, unless another has played on there."""
    return match.seats_of(players_of(request)) or [
        seat for seat in former_seats(request, match) if not match.person_in(seat)
    ]


def viewers_seats(request: HttpRequest, match: Match) -> list[int]:
    if seats := played_seats(request, match):
        return seats
    named = _seat_in_query(request, match, OWN_SEAT)
    return [] if named is None or (match.header.solo and named) else [named]


def asked_seat(request: HttpRequest, match: Match) -> int | None:
    """The seat from which the address asks to see the match."""
    return _seat_in_query(request, match, SEAT)


def _seat_in_query(request: HttpRequest, match: Match, name: str) -> int | None:
    return {str(seat): seat for seat in range(match.setup.seats)}.get(request.GET.get(name, ""))
