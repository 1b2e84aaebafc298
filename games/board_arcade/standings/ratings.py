"""One account's ratings, for its own page, its profile and the host."""

from dataclasses import dataclass

from board_arcade.catalog.models import Listing, ListingQuerySet
from board_arcade.players.accounts import Account
from board_arcade.storage.scoring.models import Competitor, Standing


@dataclass(frozen=True)
class Rating:
    listing: str
    rating: int
    played: int


def rated_in(listings: ListingQuerySet, account: Account) -> list[tuple[Listing, Standing]]:
    own = Standing.objects.filter(competitor__in=Competitor.of(account), played__gt=0)
    standings = {standing.listing: standing for standing in own}
    return [(each, standings[each.key]) for each in listings.filter(key__in=list(standings))]


def ratings_for_host(account: Account) -> dict[str, Rating]:
    return {
        listing.slug: Rating(listing.slug, standing.rating, standing.played)
        for listing, standing in rated_in(Listing.objects.all(), account)
    }
