"""Opens a table whose seats are reserved."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone, translation

from board_arcade.catalog.models import Listing
from board_arcade.catalog.starting import header_for
from board_arcade.database import app_alias
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.matches.deadlines import ABANDON_AFTER
from board_arcade.matches.decide.arranging import Reservation, open_reserved
from board_arcade.matches.state import NORMAL, Arrangement
from board_arcade.players.accounts import Account
from board_arcade.players.blanked_names import is_blanked
from board_arcade.players.hooks import name_of_user
from board_arcade.storage import store
from board_arcade.storage.models import LONGEST_REFERENCE, Table
from board_arcade.storage.results import MatchResult, results_of
from board_arcade.web import rate_limits

from .arguments import BadArgument, listing_named

FURTHEST_START = 366 * 24 * 60 * 60


@dataclass(frozen=True)
class Bot:
    level: str = NORMAL


class Invited(NamedTuple):
    account: Account
    name: str


def open_table(
    listing: str,
    seats: Iterable[Any],
    *,
    options: Mapping[str, str | bool] | None = None,
    reference: str = "",
    starts_by: datetime | None = None,
    rated: bool = False,
) -> MatchResult:
    """Reserves each seat for a user or a `Bot`. A `reference` that was used gives its table."""
    if opened := opened_before("", reference):
        return opened
    if not isinstance(seats, Iterable):
        raise BadArgument(f"seats: it must be a list of users and bots, not {seats!r}.")
    invited = [_invited(number, seat) for number, seat in enumerate(seats)]
    return reserve("", listing, invited, options, reference, starts_by, rated)


def _invited(number: int, seat: Any) -> Invited | Bot:
    if isinstance(seat, Bot):
        return seat
    try:
        account = Account.of_user(seat)
    except ValueError:
        raise BadArgument(f"seats[{number}]: {seat!r} is not a saved user or a Bot.") from None
    return Invited(account, name_of_user(seat))


def opened_before(site: str, reference: object) -> MatchResult | None:
    if not isinstance(reference, str) or len(reference) > LONGEST_REFERENCE:
        raise BadArgument(f"reference: it must be text of at most {LONGEST_REFERENCE} characters.")
    if not reference.isprintable():
        raise BadArgument("reference: it has a character that cannot be printed.")
    found = reference and results_of(Table.objects.filter(site=site, reference=reference))
    return found[0] if found else None


def reserve(
    site: str,
    slug: object,
    seats: Sequence[Invited | Bot],
    options: object,
    reference: str,
    starts_by: object,
    rated: object,
) -> MatchResult:
    """Checks every argument, and then stores the table. Ask `opened_before` first."""
    listing, now = _open_listing(slug), time.time()
    setup = _setup(listing, {} if options is None else options, len(seats))
    _check_seats(listing, seats)
    if not isinstance(rated, bool):
        raise BadArgument(f"rated: it must be true or false, not {rated!r}.")
    header = replace(
        header_for(listing, solo=False).for_new_table(),
        arrangement=Arrangement.RESERVED,
        starts_by=_deadline(starts_by, now),
        wants_rating=rated,
        site=site,
        reference=reference or None,
    )
    if site:
        rate_limits.count_sites_table(site)
    reservations = [
        Reservation(level=seat.level) if isinstance(seat, Bot) else _reservation(seat)
        for seat in seats
    ]
    try:
        # This is a savepoint inside a host's transaction, which therefore outlives the error.
        # Unlike a table's own write, it waits for a slow transaction that has the same reference.
        with transaction.atomic(app_alias()):
            store.append([open_reserved(header, setup, reservations, now)])
    except IntegrityError:
        if opened := opened_before(site, reference):
            return opened
        raise
    return results_of(Table.objects.filter(pk=header.id))[0]


def _reservation(seat: Invited) -> Reservation:
    players = [pk.hex for pk in seat.account.players().values_list("pk", flat=True)]
    name = "" if is_blanked(players, seat.name) else seat.name
    return Reservation(seat.account.ensure_player(), name)


def _open_listing(slug: object) -> Listing:
    listing = listing_named(slug)
    if not listing.is_public:
        raise BadArgument(f"listing: {slug!r} is not published, or its game is not installed.")
    if listing.no_new_games:
        raise BadArgument(f"listing: {slug!r} is closed to new games.")
    return listing


def _setup(listing: Listing, options: object, seats: int) -> Setup:
    if not isinstance(options, Mapping):
        raise BadArgument(f"options: it must map names to values, and cannot be {options!r}.")
    game, preset, argument = listing.engine, listing.preset, "options"
    for name in listing.locks:
        if options.get(name, preset[name]) != preset[name]:
            raise BadArgument(f"options: the listing has locked {name!r} to {preset[name]!r}.")
    try:
        with translation.override(None):
            complete = game.complete({**preset, **options})
            for option in game.options:
                if option.name in options:
                    option.check_new(complete[option.name])
            argument = "options" if seats in game.seat_counts else "seats"
            return game.set_up(complete, seats)
    except BadSetup as error:
        raise BadArgument(f"{argument}: {error}") from error


def _check_seats(listing: Listing, seats: Sequence[Invited | Bot]) -> None:
    levels, accounts = list(listing.engine.levels) or [NORMAL], []
    for number, seat in enumerate(seats):
        if isinstance(seat, Bot):
            if seat.level not in levels:
                raise BadArgument(f"seats[{number}]: the level {seat.level!r} is not in {levels}.")
        elif seat.account in accounts:
            raise BadArgument(f"seats[{number}]: this user already has a seat.")
        else:
            accounts.append(seat.account)
    if not accounts:
        raise BadArgument("seats: at least one must be for a user.")


def _deadline(starts_by: object, now: float) -> float:
    if starts_by is None:
        return now + ABANDON_AFTER
    if not isinstance(starts_by, datetime):
        raise BadArgument(f"starts_by: it must be a datetime, not {starts_by!r}.")
    if settings.USE_TZ and timezone.is_naive(starts_by):
        raise BadArgument("starts_by: it needs a time zone.")
    if (seconds := starts_by.timestamp()) <= now:
        raise BadArgument(f"starts_by: {starts_by.isoformat()} has passed.")
    if seconds > now + FURTHEST_START:
        raise BadArgument("starts_by: it is more than a year ahead.")
    return seconds
