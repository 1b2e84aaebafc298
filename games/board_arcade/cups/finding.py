"""The cups that other pages lead to or tell of."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import Q

from board_arcade.catalog.models import Listing
from board_arcade.matches.state import Header
from board_arcade.players.accounts import Account
from board_arcade.storage.scoring.models import Competitor

from .models import REFERENCE, Cup, Entrant

MOST_ON_OFFER = 6


def published(slug: str) -> Cup | None:
    """A cup whose listing is a draft stays as hidden as that, unless somebody has signed up."""
    cup = Cup.objects.filter(slug=slug).first()
    return cup if cup and (cup.has_open_listing or cup.entrants.exists()) else None


def on_offer(listing: Listing | None) -> list[Cup]:
    """Those that are open or under way, of one listing or of all."""
    is_open = Q(
        state=Cup.State.OPEN, listing__in=Listing.objects.public().filter(no_new_games=False)
    )
    cups = Cup.objects.filter(is_open | Q(state=Cup.State.RUNNING)).order_by("state", "starts_at")
    return list((cups.filter(listing=listing) if listing else cups)[:MOST_ON_OFFER])


def link_from(header: Header) -> dict[str, str] | None:
    """The cup that opened a table."""
    kind, _, rest = (header.reference or "").partition("/")
    if kind != REFERENCE or header.site:
        return None
    with suppress(ValueError):
        if cup := Cup.objects.filter(key=UUID(rest.partition("/")[0])).first():
            return {"title": cup.title, "url": cup.get_absolute_url()}
    return None


def export(account: Account) -> list[dict[str, Any]]:
    entries = Entrant.objects.filter(competitor__in=Competitor.of(account)).select_related("cup")
    return [
        {
            "cup": each.cup.slug,
            "title": each.cup.title,
            "seed": each.seed,
            "round": each.last_round,
            "champion": each.is_champion,
            "removed": each.is_removed,
        }
        for each in entries.order_by("-pk")
    ]
