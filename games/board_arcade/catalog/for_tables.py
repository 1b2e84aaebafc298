"""What tables ask of the catalog: this module is a `catalog_interface.Catalog`."""

from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.state import Header
from board_arcade.web.homes import Home

from .by_slug import may_see
from .metadata import picture_of
from .models import Listing

# Where a request keeps its listings, which several parts of a table ask about.
FOUND = "_board_arcade_listings"


def links(slug: str = "", home: Home | None = None) -> dict[str, str]:
    """Where "All games", "Start another game" and "Play with friends" lead.

    `page` is the game's page in the arcade, even if the listing has a home.
    """
    catalog = reverse("board_arcade:catalog")
    game = reverse("board_arcade:game", args=[slug]) if slug else catalog
    friends = slug and reverse("board_arcade:play", args=[slug])
    return {
        "catalog": catalog,
        "game": home.address if home else game,
        "page": slug and game,
        "friends": friends,
    }


def home_of(request: HttpRequest, key: UUID | None) -> Home | None:
    listing = public_listing(request, key)
    return listing.homepage if listing else None


def require_new_games(request: HttpRequest, header: Header) -> None:
    if header.listing is not None:
        listing = Listing.objects.filter(key=header.listing).first()
        if listing is None or listing.no_new_games or not may_see(request, listing):
            raise Refused("no_new_games")


def uploaded_cover(request: HttpRequest, header: Header) -> dict[str, str]:
    listing = public_listing(request, header.listing)
    return picture_of(request, listing) if listing and listing.cover_digest else {}


def offers_anyone(request: HttpRequest, header: Header) -> bool:
    listing = public_listing(request, header.listing)
    return listing.offers_anyone if listing else False


def public_listing(request: HttpRequest, key: UUID | None) -> Listing | None:
    if key is None:
        return None
    found: dict[UUID, Listing | None] = vars(request).setdefault(FOUND, {})
    if key not in found:
        found[key] = Listing.objects.public().filter(key=key).first()
    return found[key]
