"""Template context for what only a room has: its people, its invite and its options."""

import time
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.conf import settings
from board_arcade.display import room_notes, time_notes
from board_arcade.display.long_games import length_notes
from board_arcade.display.naming import person_names
from board_arcade.display.qr import qr_code
from board_arcade.display.rematch_offer import offer_context, series_context, why_no_offer
from board_arcade.engine.contract.game import Option, Options, TextOption
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import clocks, codes, commands, deadlines, reactions, rematches
from board_arcade.matches.decide import decide
from board_arcade.matches.sight import would_show_second_hand
from board_arcade.matches.state import OPEN, Match, Person, Stage
from board_arcade.players.hooks import name_of
from board_arcade.players.identity import Players, players_of
from board_arcade.players.names import isolated
from board_arcade.web.homes import Home
from board_arcade.web.links import absolute_url
from board_arcade.web.refusals import explain

# Stands for a visitor who has no player yet.
NEWCOMER = "newcomer"


def room_context(
    request: HttpRequest, match: Match, players: Players, home: Home | None
) -> dict[str, Any]:
    names, visitor, now = person_names(match), players_of(request), time.time()
    people = [
        {
            "number": person.number,
            "name": names[person.number],
            "spoken_name": isolated(names[person.number]),
            "typed_name": match.names.get(person.number, ""),
            "is_own": person.player in players,
            "is_waiting": person in match.waiting() and not person.is_away,
            "barred_from": _barred_from(match, person),
            "may_sit_in": _seats_on_offer(match, person, now) if person.player in players else [],
        }
        for person in match.people.values()
    ]
    own_seated = [person for person in match.seated() if person.player in players]
    idle = [
        isolated(names[each.number]) for each in own_seated if match.has_stand_in_for_idling(each)
    ]
    options = match.setup.options
    locked = {name: value for name, value in options.items() if name in match.header.locked}
    link = invite_link(request, match.header.code, home)
    return {
        "code": codes.spaced(match.header.code),
        "link": link,
        "qr": partial(qr_code, link),
        "is_opener": match.is_opener(players),
        "own": [person for person in people if person["is_own"]],
        "watchers": [person for person in people if person["is_waiting"]],
        "was_removed": not match.removed.isdisjoint(visitor),
        "why_not_join": _why_not_join(match, visitor or frozenset({NEWCOMER}), now),
        "opener": room_notes.opener_note(match, players, now),
        "opener_wait": deadlines.OPENER_WAIT // 60,
        "lost_seat": room_notes.lost_seat_note(match, players),
        "has_open_seat": OPEN in match.seats,
        "idle": idle,
        "is_all_idle": bool(idle) and len(idle) == len(own_seated),
        "absentees": time_notes.absentees(match, players, now),
        "stand_in_note": time_notes.stand_in_note(match, players),
        "leaving_ends_it": leaving_ends_room(match, players),
        "suggested_name": partial(name_of, request),
        "reactions": reactions.REACTIONS,
        "settings": match.settings,
        "clocks": [(x, time_notes.clock_label(x)) for x in clocks.on_offer(match.header.game)],
        "seat_counts": _seat_counts(match, locked),
        "length_note": partial(_length_note, match),
        "locked": locked,
        "options": _options(match, house_rules=False),
        "house_rules": _options(match, house_rules=True),
        "rematch": offer_context(match, players),
        "why_no_rematch": why_no_offer(match, players),
        "has_kept_seat": rematches.kept_seat(match, visitor) is not None,
        "series": series_context(match),
        "levels": match.header.game.levels,
        "can_list": settings.LIST_ROOMS,
    }


def leaving_ends_room(match: Match, players: Players) -> bool:
    """Whether these are the only players in a lobby, whose link may be on its way to friends."""
    is_room = match.stage is Stage.LOBBY and not match.header.arrangement
    return is_room and all(person.player in players for person in match.seated())


def _options(match: Match, house_rules: bool) -> list[tuple[Option, str | bool]]:
    options = match.setup.options
    return [
        (each, options[each.name])
        for each in match.header.game.options
        if each.house_rule is house_rules and not isinstance(each, TextOption)
        if each.applies(options) or not house_rules
    ]


def try_out(match: Match, command: commands.Command) -> None:
    """Raises what a newcomer would be refused, before they are given a player and a session."""
    decide(match, command, frozenset({NEWCOMER}), time.time())


def _refusal(match: Match, command: commands.Command, players: Players, now: float) -> str:
    """Tries a command without storing it, so that no button offers what would be refused."""
    try:
        decide(match, command, players, now)
    except Refused as refusal:
        return explain(refusal)["message"]
    return ""


def _barred_from(match: Match, person: Person) -> list[int]:
    seats = range(match.setup.seats)
    return [seat for seat in seats if would_show_second_hand(match, person.player, seat)]


def _seats_on_offer(match: Match, person: Person, now: float) -> list[int]:
    players = frozenset({person.player})
    return [
        seat
        for seat, holder in enumerate(match.seats)
        if holder != person.number
        and not _refusal(match, commands.Sit(person.number, seat), players, now)
    ]


def _why_not_join(match: Match, players: Players, now: float) -> str:
    """About adding a player to the device, if the visitor already sits in the lobby."""
    another = match.stage is Stage.LOBBY and bool(match.seats_of(players))
    return _refusal(match, commands.Join(min(players), "", another), players, now)


def _seat_counts(match: Match, locked: Options) -> list[int]:
    with Guard(match.header):
        counts = {*match.header.game.seat_counts_for(locked)} - {1}
        return sorted({*counts, match.setup.seats})


def _length_note(match: Match) -> str:
    setup = match.setup
    notes = length_notes(setup.game, setup.options, [setup.seats], match.header.locked)
    return notes.get(setup.seats, "")


def invite_link(request: HttpRequest, code: str, home: Home | None) -> str:
    """The page of the site whose frame is asking, or the listing's home, or the table's own page.

    Any other page with a tag may be private, or have a secret in its address.
    """
    start = request.headers.get("X-Arcade-Invite", "")
    if start.startswith(("https://", "http://")):
        return start + code
    own_page = reverse("board_arcade:table", args=[code])
    return absolute_url(request, home.invite(code) if home else own_page)
