"""Template context for table.html: a table as one visitor sees it."""

import time
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from board_arcade import timing
from board_arcade.conf import settings
from board_arcade.display.board import board_context, how_to, seat_rows
from board_arcade.display.naming import person_name, table_title
from board_arcade.display.preview import PREVIEW_PLAYER
from board_arcade.display.view import is_onlooker, update_for
from board_arcade.engine import dice
from board_arcade.matches import codes
from board_arcade.matches.deadlines import CLOCKS
from board_arcade.matches.reactions import REACTIONS
from board_arcade.matches.state import OPEN, Ending, Match, Stage
from board_arcade.players.hooks import name_of
from board_arcade.players.identity import Players, players_of
from board_arcade.players.names import isolated
from board_arcade.players.passes import Pass

from .links import invite_link
from .surroundings import Catalog

PAGES = (
    "table",
    "part",
    "act",
    "socket",
    "table-guide",
    "record",
    "proof",
    "replay",
    "result",
    "hint",
)


def table_context(request: HttpRequest, match: Match, catalog: Catalog) -> dict[str, Any]:
    players = frozenset(person.player for person in match.people_of(players_of(request)))
    context = _context(match, players, _urls(match) | catalog.links(match.header.listing_slug))
    context["config"].update(_connection(match, players))
    if not match.header.solo:
        room = context["room"] = _room(request, match, players)
        if room["is_opener"] and room["watchers"] and match.stage is not Stage.OVER:
            # On a phone, the list of them is below the screen's edge.
            asker = isolated(room["watchers"][-1]["name"])
            context["config"]["news"] = _("%(name)s asks for a seat.") % {"name": asker}
    return context


def preview_context(
    match: Match, catalog: Catalog, open_url: str, guide_url: str
) -> dict[str, Any]:
    """An opening position that is the same for everyone. Its first tap posts to `open_url`."""
    urls = {"act": open_url, "guide": guide_url, **catalog.links(match.header.listing_slug)}
    return _context(match, frozenset({PREVIEW_PLAYER}), urls)


def _context(match: Match, players: Players, urls: dict[str, str]) -> dict[str, Any]:
    header = match.header
    own_seats = match.seats_of(players)
    update = update_for(match, time.time(), onlooker=is_onlooker(match, players))
    board = board_context(match, update, own_seats[0] if own_seats else 0)
    has_turn = update["turn"] in own_seats
    config = {
        "urls": urls,
        "seats": own_seats,
        "solo": header.solo,
        "ends_with_page": header.ends_with_page,
        "colours": [side.colour for side in match.setup.sides],
        "update": update,
        "text": script_text(),
        "listing": header.listing_slug,
        "language": get_language(),
    }
    return {
        "config": config,
        "update": update,
        "urls": urls,
        "board": board,
        "title": table_title(match),
        "stylesheet": header.game.stylesheet,
        "shape": "lobby" if match.stage is Stage.LOBBY else _shape(match, board["angle"]),
        "solo": header.solo,
        "is_over": match.stage is Stage.OVER,
        "was_stopped": match.ending is Ending.STOPPED and not header.solo,
        "has_result": match.stage is Stage.OVER and bool(match.seeds),
        "gives_hints": bool(own_seats) and match.gives_hints(),
        "how_to": how_to(match, own_seats),
        "pace": match.settings.pace,
        "sets_pace": match.is_opener(players),
        "has_captures": header.game.has_captures,
        "is_deserted": match.is_deserted() and not own_seats,
        "is_seated": bool(own_seats),
        "seats": seat_rows(match, update, own_seats),
        "status": update["prompt"] if {*own_seats} & {*update["addressed"]} else update["status"],
        "can_roll": has_turn and update["awaits"] == "roll",
        "offers": update["moves"] if has_turn and update["awaits"] == "move" else [],
    }


def _shape(match: Match, angle: int) -> str:
    """Equal for two renderings exactly when they draw the same board."""
    setup = match.setup
    return "-".join(
        map(
            str,
            (
                match.header.game.name,
                match.header.solo,
                *setup.options.values(),
                setup.seats,
                setup.colour,
                angle,
                get_language(),
            ),
        )
    )


def _urls(match: Match) -> dict[str, str]:
    urls = {
        name.removeprefix("table-"): reverse(f"board_arcade:{name}", args=[match.header.code])
        for name in PAGES
    }
    if match.sequel:
        urls["sequel"] = reverse("board_arcade:table", args=[match.sequel])
        urls["sequel_part"] = reverse("board_arcade:part", args=[match.sequel])
    return urls


def _connection(match: Match, players: Players) -> dict[str, Any]:
    header = match.header
    seated = [person for person in match.seated() if person.player in players]
    return {
        "match": header.public_id,
        "code": header.code,
        "commitment": dice.commitment(header.secret, header.public_id),
        "pass": Pass(header.code, players, get_language() or "en").sign(),
        "silence": timing.SILENCE,
        "people": [person.number for person in match.people_of(players)],
        "owes_seed": not match.seeds and any(person.seed is None for person in seated),
    }


def _room(request: HttpRequest, match: Match, players: Players) -> dict[str, Any]:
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
        "link": invite_link(request, match.header.code),
        "is_opener": match.is_opener(players),
        "own": [person for person in people if person["is_own"]],
        "watchers": [p for p in people if p["is_watching"] and not p["is_away"]],
        "was_removed": not match.removed.isdisjoint(players_of(request)),
        "has_open_seat": OPEN in match.seats,
        "is_idle": any(p.is_idle for p in match.seated() if p.player in players),
        "suggested_name": name_of(request),
        "reactions": REACTIONS,
        "settings": match.settings,
        "clocks": [(seconds, _clock_label(seconds)) for seconds in CLOCKS],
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


def script_text() -> dict[str, str]:
    """What the browser has to say by itself."""
    return {
        "offline": _("You are offline. Trying to reconnect…"),
        "failed": _("That did not get through. Please try again."),
        "gone": _("This table no longer exists."),
        "your_turn": _("Your turn"),
        "copied": _("Link copied."),
        "copy_by_hand": _("The link is selected. Copy it from there."),
    }
