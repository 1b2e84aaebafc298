"""A listing's best players at one site. Each list reads the top of one index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from board_arcade.catalog.models import Listing, ListingQuerySet
from board_arcade.players.accounts import users_by_id
from board_arcade.storage.moments import week_of
from board_arcade.storage.scoring.counting import HARD
from board_arcade.storage.scoring.models import MATCHES_BEFORE_RANKING, Standing

ROWS_SHOWN = 20


@dataclass(frozen=True)
class LeaderboardRow:
    place: int
    user: Any
    name: str
    rating: int
    played: int


class Ranked(NamedTuple):
    place: int
    standing: Standing


def by_rating(listing: Listing, site: str, limit: int = ROWS_SHOWN) -> list[Ranked]:
    ranked = _shown(listing, site).filter(ranked_rating__isnull=False)
    return _placed(list(ranked.order_by("-ranked_rating", "pk")[:limit]), "ranked_rating")


def by_wins(listing: Listing, site: str) -> list[Ranked]:
    this_week = _shown(listing, site).filter(week=week_of(timezone.now()))
    return _placed(list(this_week.order_by("-wins", "pk")[:ROWS_SHOWN]), "wins")


def _shown(listing: Listing, site: str) -> QuerySet[Standing]:
    return Standing.objects.select_related("competitor").filter(
        listing=listing.key, site=site, competitor__keeps_off=False, competitor__hidden=False
    )


def _placed(standings: Sequence[Standing], figure: str) -> list[Ranked]:
    places: dict[int, int] = {}
    return [
        Ranked(places.setdefault(getattr(standing, figure), number), standing)
        for number, standing in enumerate(standings, 1)
    ]


def rows_for_host(listing: Listing, limit: int) -> list[LeaderboardRow]:
    ranked = by_rating(listing, "", limit)
    ids = [standing.competitor.account.user_id for _, standing in ranked]
    users = users_by_id(set(ids))
    return [
        LeaderboardRow(place, users.get(pk), each.competitor.name, each.rating, each.played)
        for pk, (place, each) in zip(ids, ranked, strict=True)
    ]


def published(slug: str) -> ListingQuerySet:
    return Listing.objects.public().named(slug).filter(has_leaderboard=True)


def board_context(listing: Listing, site: str) -> dict[str, Any]:
    """For board.html. It is the same for every visitor."""
    return {
        "listing": listing,
        "by_rating": by_rating(listing, site),
        "by_wins": by_wins(listing, site),
        "matches_needed": MATCHES_BEFORE_RANKING,
        "has_hard_bots": HARD in listing.engine.levels,
    }
