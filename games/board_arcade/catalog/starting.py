"""Opens a table for a listing, or shows its opening position."""

import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation

from board_arcade.engine.game import Setup
from board_arcade.engine.rules import Refused
from board_arcade.matches.deadlines import DEFAULT_CLOCK
from board_arcade.matches.decide.opening import open_table, opening_match
from board_arcade.matches.state import Header, Match, TableSettings
from board_arcade.players.hooks import name_of, require_permission
from board_arcade.players.identity import ensure_player, players_of, recall
from board_arcade.storage import queries, store
from board_arcade.tables.context import preview_context, table_context
from board_arcade.web import rate_limits

from . import for_tables
from .choices import ChoicesForm, wished
from .models import Listing


def open_solo(request: HttpRequest, listing: Listing, choices: ChoicesForm) -> Match:
    return _open(request, listing, choices.setup, TableSettings(level=choices.level))


def open_room(request: HttpRequest, listing: Listing, choices: ChoicesForm) -> Match:
    setup = listing.engine.set_up(choices.setup.options, choices.setup.seats)
    return _open(request, listing, setup, TableSettings(clock=DEFAULT_CLOCK, level=choices.level))


def require_open(listing: Listing) -> None:
    if listing.no_new_games:
        raise Refused("no_new_games")


def _open(
    request: HttpRequest, listing: Listing, setup: Setup, table_settings: TableSettings
) -> Match:
    require_open(listing)
    require_permission(request, listing.slug, listing.needs_sign_in)
    queries.require_room_for_a_table(players_of(request))
    rate_limits.count_new_table(request)
    header = _header(listing, setup.solo).for_new_table()
    table_settings = table_settings._replace(pace=recall(request, "pace", table_settings.pace))
    name = "" if header.ends_with_page else name_of(request)
    decision = open_table(header, setup, table_settings, ensure_player(request), name, time.time())
    store.append([decision])
    return decision.match


def solo_table(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    """The visitor's unfinished game against bots, or else an opening position to tap on."""
    if not listing.engine.keeps_solo_matches:
        return opening_table(listing, request.GET)
    own = unfinished_solo_table(request, listing.key)
    return own or opening_table(listing, wished(request, listing).chosen())


def unfinished_solo_table(request: HttpRequest, listing: UUID) -> dict[str, Any] | None:
    own = queries.unfinished_tables(players_of(request))
    table = own.filter(solo=True, listing=listing).first()
    return table_context(request, store.load(table.code), for_tables) if table else None


def opening_table(listing: Listing, wishes: Mapping[str, Any]) -> dict[str, Any]:
    choices = ChoicesForm(listing, wishes)
    if not choices.is_valid():
        choices = ChoicesForm(listing, {})
    query = urlencode(choices.chosen())
    table = preview_context(
        opening_match(_header(listing, solo=True), choices.setup),
        for_tables,
        open_url=reverse("board_arcade:first-tap", args=[listing.slug]) + (query and f"?{query}"),
        guide_url=reverse("board_arcade:guide", args=[listing.slug]),
    )
    return {**table, "promises_fair_dice": True}


def _header(listing: Listing, solo: bool) -> Header:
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
    )


def _own_title(listing: Listing, title: str, *languages: str) -> str:
    """Empty if it is just the game's title, which follows each viewer's language and the board."""
    for language in languages:
        with translation.override(language):
            if title == str(listing.engine.title(listing.preset)):
                return ""
    return title
