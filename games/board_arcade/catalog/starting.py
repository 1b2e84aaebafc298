"""Opens a table for a listing, or shows its opening position."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.matches.clocks import DEFAULT_CLOCK
from board_arcade.matches.decide.opening import open_table, opening_match
from board_arcade.matches.state import Header, Match, TableSettings
from board_arcade.players.hooks import name_of, require_permission
from board_arcade.players.identity import Players, ensure_player, players_of, recall
from board_arcade.storage import queries, reading, store
from board_arcade.storage.damage import Damaged
from board_arcade.tables.by_code import match_or_404
from board_arcade.tables.context import preview_context, table_context
from board_arcade.web import rate_limits
from board_arcade.web.access import wants_json

from . import for_tables, untouched
from .choices import ChoicesForm, choices_of, in_address, remembered, valid_or_default
from .models import Listing
from .untouched import Choices

MOST_TRIED = 3
MOST_COMPARED = 10


def open_solo(request: HttpRequest, listing: Listing, choices: ChoicesForm) -> Match:
    require_open(listing)
    return _open_solo(request, header_for(listing, solo=True), choices.setup, choices.level)


def open_solo_like(request: HttpRequest, code: str) -> Match:
    """A new game with the choices of one of the visitor's own, whose rematch is already taken."""
    earlier = match_or_404(request, code)
    if not earlier.header.solo or not earlier.seats_of(players_of(request)):
        raise Refused("not_seated")
    for_tables.require_new_games(request, earlier.header)
    header, setup = earlier.header.for_new_table(), earlier.setup
    setup = header.set_up(setup.options, setup.seats, setup.colour)
    return _open_solo(request, header, setup, earlier.settings.level)


def _open_solo(request: HttpRequest, header: Header, setup: Setup, level: str) -> Match:
    name = "" if header.ends_with_page else name_of(request)
    reuse = partial(untouched.solo_match, header=header, wanted=Choices.of(setup, level), name=name)
    match = _open(request, header, setup, TableSettings(level=level), name, reuse)
    untouched.end_others(players_of(request), match)
    return match


def open_room(request: HttpRequest, listing: Listing, choices: ChoicesForm) -> Match:
    require_open(listing)
    header = header_for(listing, solo=False)
    # A tag must not change the room that another tag, with other arguments, has opened.
    last = choices if wants_json(request) else remembered(request, listing)
    seats = listing.engine.seats_for_company(choices.setup.seats)
    setup = header.set_up(choices.setup.options, seats)
    wanted = Choices.of(setup, choices.level)
    last_seats = listing.engine.seats_for_company(last.setup.seats)
    last_wanted = Choices(last.setup.options, last_seats, setup.colour, last.level)
    reuse = partial(untouched.room, header=header, wanted=wanted, last_wanted=last_wanted)
    table_settings = TableSettings(clock=DEFAULT_CLOCK, level=choices.level)
    return _open(request, header, setup, table_settings, name_of(request), reuse)


def require_open(listing: Listing) -> None:
    if listing.no_new_games:
        raise Refused("no_new_games")


def _open(
    request: HttpRequest,
    header: Header,
    setup: Setup,
    table_settings: TableSettings,
    name: str,
    reuse: Callable[[Players], Match | None],
) -> Match:
    """Reuses or opens a table. Refusals come first, so that they store no player or session."""
    require_permission(request, header.listing_slug, header.needs_sign_in)
    players = players_of(request)
    if match := reuse(players):
        return match
    queries.require_room_for_a_table(players)
    rate_limits.count_new_table(request)
    player = ensure_player(request)
    # A new guest's second tap may be sent before the first has brought its session cookie.
    if player not in players and (match := reuse(frozenset({player}))):
        return match
    table_settings = table_settings._replace(pace=recall(request, "pace", table_settings.pace))
    header = header.for_new_table()
    with Guard(header.game.name):
        decision = open_table(header, setup, table_settings, player, name, time.time())
    store.append([decision])
    return decision.match


def solo_table(request: HttpRequest, choices: ChoicesForm) -> dict[str, Any]:
    """The visitor's unfinished game against bots, or else an opening position to tap on.

    Its `set_up_by` is the form of the choices that it really has.
    """
    listing = choices.listing
    if not listing.engine.keeps_solo_matches:
        # Such a page opens with a full table, but keeps the rules that show beside Play.
        wishes = {**choices.chosen_switches(), **request.GET.dict()}
        return opening_table(valid_or_default(listing, wishes))
    notice = ""
    try:
        if own := unfinished_solo_table(request, listing.key, in_address(request, listing)):
            return {**own, "set_up_by": choices_of(listing, own["match"])}
    except (Damaged, GameFailed):
        notice = _("Your earlier game has a fault and cannot go on. You can start another here.")
    return {**opening_table(choices), "notice": notice}


def unfinished_solo_table(
    request: HttpRequest, listing: UUID, wanted: ChoicesForm | None = None
) -> dict[str, Any] | None:
    """The visitor's solo match, with the `wanted` choices if there are any.

    Raises `Damaged` or `GameFailed` if none can be shown.
    """
    if not (players := players_of(request)):
        return None
    trouble = None
    own = queries.solo_tables_to_resume(players, listing)
    for table in own.filter(seats=wanted.seats)[:MOST_COMPARED] if wanted else own[:MOST_TRIED]:
        try:
            match = reading.load(table.code)
            if wanted is None or wanted.describes(match):
                return {**table_context(request, match, for_tables), "match": match}
        except (Damaged, GameFailed) as error:
            later = queries.tables_of(players).filter(opened_at__gt=table.opened_at)
            # Someone who has started another game since has been told.
            if not later.filter(solo=True, listing=listing).exists():
                trouble = error
        except reading.NoSuchTable:
            pass  # A newer version stored it.
    if trouble:
        raise trouble
    return None


def opening_table(choices: ChoicesForm) -> dict[str, Any]:
    listing = choices.listing
    query, switches = urlencode(choices.chosen()), choices.chosen_switches()
    with Guard(listing.game):
        match = opening_match(header_for(listing, solo=True), choices.setup, choices.level)
    table = preview_context(
        match,
        for_tables,
        open_url=reverse("board_arcade:first-tap", args=[listing.slug]) + (query and f"?{query}"),
        guide_url=reverse("board_arcade:guide", args=[listing.slug], query=switches),
    )
    extras = {
        "promises_fair_dice": choices.setup.has_chance,
        "offers_anyone": listing.offers_anyone,
    }
    return {**table, **extras, "set_up_by": choices}


def header_for(listing: Listing, solo: bool) -> Header:
    title = _own_title(listing, listing.title, "en", settings.LANGUAGE_CODE)
    titles = {
        language: _own_title(listing, text["title"], language)
        for language, text in listing.translations.items()
        if text.get("title")
    }
    return Header(
        listing.engine,
        solo,
        listing.key,
        title,
        listing_slug=listing.slug,
        needs_sign_in=listing.needs_sign_in,
        locked=listing.locks,
        titles=titles,
        rules_version=listing.engine.version,
    )


def _own_title(listing: Listing, title: str, *languages: str) -> str:
    """The title, or "" if it is just the game's, which follows the viewer's language."""
    for language in languages:
        with translation.override(language):
            if title == str(listing.engine.title(listing.preset)):
                return ""
    return title
