"""Seats a visitor with strangers, at the public table that has waited longest."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from board_arcade import timing
from board_arcade.database import app_alias
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches.commands import JoinPublic
from board_arcade.matches.decide.arranging import open_public
from board_arcade.matches.state import UNFINISHED, Arrangement, Match, Stage
from board_arcade.players.hooks import name_of, require_permission
from board_arcade.players.identity import (
    ensure_player,
    is_signed_in,
    players_of,
    site_of,
)
from board_arcade.storage import queries, reading, store
from board_arcade.storage.models import Table
from board_arcade.tables import strangers
from board_arcade.web import rate_limits
from board_arcade.web.access import wants_json

from .models import Listing
from .starting import header_for, require_open

# For this long after a table's wait, another tap is taken for a repeat of the one that led there.
REPEAT_SECONDS = 30


def seat_with_anyone(request: HttpRequest, listing: Listing) -> str:
    """Seats the visitor at a public table, and returns its code."""
    require_open(listing)
    if not listing.offers_anyone:
        raise Refused("no_public_games")
    require_permission(request, listing.slug, listing.needs_sign_in)
    if is_signed_in(request):
        if table := strangers.running_rated_table(players_of(request)):
            # A frame can show only its own game.
            if wants_json(request) and table.listing != listing.key:
                raise strangers.finish_first(table)
            return table.code
        strangers.require_no_wait(request)
    name = name_of(request)
    with transaction.atomic(app_alias()):
        # This locks the listing, so that taps on every worker take turns and find each other.
        Listing.objects.filter(pk=listing.pk).update(order=F("order"))
        return _seat(request, listing, name)


def _seat(request: HttpRequest, listing: Listing, name: str) -> str:
    """Joins or opens a table. Refusals come first, so that they store no player or session."""
    if code := _own_table(request, listing):
        return code
    queries.require_room_for_a_table(players_of(request))
    if not (waiting := _waiting_match(request, listing)):
        rate_limits.count_new_table(request)
    joining = JoinPublic(ensure_player(request), name, is_signed_in(request))
    # A new guest's second tap may be sent before the first has brought its session cookie.
    if code := _own_table(request, listing):
        return code
    if waiting:
        # Its time may run out, or its last player leave, at this very moment.
        with suppress(Refused):
            return store.run(waiting, joining, players_of(request)).header.code
    return _open(request, listing, joining).header.code


def _public_tables(request: HttpRequest, listing: Listing) -> QuerySet[Table]:
    """The listing's public tables. A framing site's visitors meet only each other."""
    return Table.objects.filter(
        listing=listing.key, arrangement=Arrangement.PUBLIC, site=site_of(request), damage=""
    )


def _own_table(request: HttpRequest, listing: Listing) -> str | None:
    own = _public_tables(request, listing).filter(
        stage__in=UNFINISHED,
        starts_by__gt=time.time() - REPEAT_SECONDS,
        participants__player__in=list(players_of(request)),
        participants__seat__isnull=False,
    )
    return own.values_list("code", flat=True).first()


def _waiting_match(request: HttpRequest, listing: Listing) -> Match | None:
    waiting = _public_tables(request, listing).filter(stage=Stage.LOBBY, due_at__gt=time.time())
    waiting = waiting.exclude(participants__player__user__in=strangers.avoided_users(request))
    for code in waiting.order_by("starts_by").values_list("code", flat=True):
        with suppress(Refused, reading.NoSuchTable):
            match = store.take_attendance(reading.load(code))
            if match.stage is Stage.LOBBY and not match.is_deserted():
                return match
    return None


def _open(request: HttpRequest, listing: Listing, first: JoinPublic) -> Match:
    now = time.time()
    header = replace(
        header_for(listing, solo=False).for_new_table(),
        arrangement=Arrangement.PUBLIC,
        starts_by=now + timing.PUBLIC_WAIT,
        wants_rating=listing.has_ratings,
        site=site_of(request),
    )
    with Guard(listing.game):
        game = listing.engine
        seats = game.seats_for_company(game.usual_setup(listing.preset).seats)
        setup = game.set_up(listing.preset, seats)
        decision = open_public(header, setup, first, secrets.randbelow(setup.seats), now)
    store.append([decision])
    return decision.match
