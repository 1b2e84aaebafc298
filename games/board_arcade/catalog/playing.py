"""From a listing to a table."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.engine.game import Setup
from board_arcade.players.identity import ensure_player, name_of, players_of
from board_arcade.tables import queries, store
from board_arcade.tables.match import Header, House, Match
from board_arcade.tables.opening import open_match, preview
from board_arcade.tables.schedule import DEFAULT_CLOCK
from board_arcade.tables.views.component import Preview, table_context

from .choices import ChoicesForm, remembered
from .models import Listing


def open_solo(request: HttpRequest, listing: Listing, setup: Setup) -> Match:
    return open_match(_header(listing, solo=True), setup, House(), ensure_player(request), "")


def open_room(request: HttpRequest, listing: Listing, choices: Setup) -> Match:
    setup = listing.engine.set_up(choices.options, choices.seats)
    header, house = _header(listing, solo=False), House(clock=DEFAULT_CLOCK)
    return open_match(header, setup, house, ensure_player(request), name_of(request))


def solo_table(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    """The visitor's unfinished game against bots, or else an opening position to tap on."""
    if listing.engine.keeps_solo_matches:
        own = queries.unfinished_tables(players_of(request))
        if table := own.filter(solo=True, listing=listing.key).first():
            return table_context(request, store.load(table.code))
        choices = remembered(request, listing)
    else:
        choices = ChoicesForm(listing, request.GET)
    if not choices.is_valid():
        choices = ChoicesForm(listing, {})
    query = urlencode(choices.chosen())
    links = Preview(
        open_url=reverse("board_arcade:first-tap", args=[listing.slug]) + (query and f"?{query}"),
        guide_url=reverse("board_arcade:guide", args=[listing.slug]),
    )
    return table_context(request, preview(_header(listing, solo=True), choices.setup), links)


def _header(listing: Listing, solo: bool) -> Header:
    game = listing.engine
    has_own_title = listing.title != str(game.title(listing.preset))
    return Header.draw(game, solo, listing.key, listing.title if has_own_title else "")
