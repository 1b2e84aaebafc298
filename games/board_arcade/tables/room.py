"""Template context for what only a room has: its people, its invite and its options."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _, ngettext

from board_arcade.conf import settings
from board_arcade.display.naming import person_name
from board_arcade.matches import codes, deadlines, reactions
from board_arcade.matches.state import OPEN, Match
from board_arcade.players.hooks import name_of
from board_arcade.players.identity import Players, players_of
from board_arcade.web.links import absolute_url


def room_context(request: HttpRequest, match: Match, players: Players) -> dict[str, Any]:
    people = [
        {
            "number": person.number,
            "name": person_name(match, person),
            "typed_name": match.names.get(person.number, ""),
            "is_own": person.player in players,
            "is_watching": match.seat_of(person) is None,
            "is_away": person.is_away,
        }
        for person in match.people.values()
    ]
    options = match.setup.options
    locked = {name: value for name, value in options.items() if name in match.header.locked}
    return {
        "code": codes.spaced(match.header.code),
        "link": _invite_link(request, match.header.code),
        "is_opener": match.is_opener(players),
        "own": [person for person in people if person["is_own"]],
        "watchers": [p for p in people if p["is_watching"] and not p["is_away"]],
        "was_removed": not match.removed.isdisjoint(players_of(request)),
        "has_open_seat": OPEN in match.seats,
        "is_idle": any(p.is_idle for p in match.seated() if p.player in players),
        "suggested_name": name_of(request),
        "reactions": reactions.REACTIONS,
        "settings": match.settings,
        "clocks": [(seconds, _clock_label(seconds)) for seconds in deadlines.CLOCKS],
        "seat_counts": match.header.game.seat_counts_for(locked),
        "locked": locked,
        "options": [(each, match.setup.options[each.name]) for each in match.header.game.options],
        "levels": match.header.game.levels,
        "can_list": settings.LIST_ROOMS,
    }


def _clock_label(seconds: int) -> str:
    if not seconds:
        return _("Off")
    if seconds < 60:
        return _("%(count)d seconds") % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


def _invite_link(request: HttpRequest, code: str) -> str:
    """The table's own page, or the page of the site whose frame is asking."""
    start = request.headers.get("X-Arcade-Invite", "")
    if start.startswith(("https://", "http://")):
        return start + code
    return absolute_url(request, reverse("board_arcade:table", args=[code]))
