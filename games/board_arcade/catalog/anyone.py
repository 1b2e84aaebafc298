"""Seats a visitor with strangers, at the public table that has waited longest."""

import math
import secrets
import time
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _, ngettext

from board_arcade import timing
from board_arcade.database import app_alias
from board_arcade.display.summaries import summarise
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches.commands import JoinPublic
from board_arcade.matches.decide.arranging import open_public
from board_arcade.matches.state import UNFINISHED, Arrangement, Match, Stage
from board_arcade.moments import moment_of
from board_arcade.players.hooks import name_of, require_permission
from board_arcade.players.identity import ensure_player, is_signed_in, players_of, site_of
from board_arcade.storage import queries, reading, store
from board_arcade.storage.damage import Damaged
from board_arcade.storage.models import Participant, Table
from board_arcade.web import rate_limits
from board_arcade.web.access import wants_json

from .models import Listing
from .starting import header_for, require_open

# For this long after a table's wait, another tap is taken for a repeat of the one that led there.
REPEAT_SECONDS = 30
# Someone who has had this many rated games called off in a day waits for the next.
MOST_CALLED_OFF = 3
CALLED_OFF_WITHIN = 24 * 60 * 60
WAIT_AFTER_CALLING_OFF = 10 * 60


def seat_with_anyone(request: HttpRequest, listing: Listing) -> str:
    """Seats the visitor at a public table, and returns its code."""
    require_open(listing)
    if not listing.offers_anyone:
        raise Refused("no_public_games")
    require_permission(request, listing.slug, listing.needs_sign_in)
    if is_signed_in(request):
        if code := _own_rated_match(request, listing):
            return code
        _require_no_wait(request)
    name = name_of(request)
    with transaction.atomic(app_alias()):
        # This locks the listing, so that taps on every worker take turns and find each other.
        Listing.objects.filter(pk=listing.pk).update(order=F("order"))
        return _seat(request, listing, name)


def _own_rated_match(request: HttpRequest, listing: Listing) -> str | None:
    """The code of the visitor's running rated match, which they must finish first."""
    players = players_of(request)
    for table in queries.unfinished_tables(players).filter(rated=True).exclude(stage=Stage.LOBBY):
        with suppress(Damaged, reading.NoSuchTable):
            match = store.take_attendance(reading.load(table.code))
            if match.ending or not match.seats_of(players) or match.has_finished(players):
                continue
            # A frame can show only its own game.
            if wants_json(request) and table.listing != listing.key:
                words = _("Finish your rated game of %(title)s first.")
                raise Refused("in_rated_match", words % {"title": summarise([table])[0].title})
            return table.code
    return None


def _require_no_wait(request: HttpRequest) -> None:
    left = Participant.objects.filter(
        player__in=list(players_of(request)),
        played_at__gte=moment_of(time.time() - CALLED_OFF_WITHIN),
        seat=None,
        table__log__kind="end",
        table__log__data__has_key="called_off",
    )
    ends = sorted(at.timestamp() for at in left.values_list("table__ended_at", flat=True) if at)
    if len(ends) < MOST_CALLED_OFF:
        return
    if (minutes := math.ceil((ends[-1] + WAIT_AFTER_CALLING_OFF - time.time()) / 60)) > 0:
        words = ngettext(
            "You left several games unplayed. You can play with anyone in %(count)d minute.",
            "You left several games unplayed. You can play with anyone in %(count)d minutes.",
            minutes,
        )
        raise Refused("too_many_called_off", words % {"count": minutes})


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
    waiting = _public_tables(request, listing).filter(stage=Stage.LOBBY, starts_by__gt=time.time())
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
        setup = listing.engine.largest_setup(listing.preset)
        decision = open_public(header, setup, first, secrets.randbelow(setup.seats), now)
    store.append([decision])
    return decision.match
