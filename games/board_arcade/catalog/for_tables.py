"""What tables ask of the catalog: this module is a `catalog_interface.Catalog`."""

from django.http import HttpRequest
from django.urls import reverse

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.state import Header

from .by_slug import may_see
from .metadata import picture_of
from .models import Listing


def links(slug: str = "") -> dict[str, str]:
    """Where "All games", "Start another game" and "Play with friends" lead."""
    catalog = reverse("board_arcade:catalog")
    game = reverse("board_arcade:game", args=[slug]) if slug else catalog
    friends = slug and reverse("board_arcade:play", args=[slug])
    return {"catalog": catalog, "game": game, "friends": friends}


def require_new_games(request: HttpRequest, header: Header) -> None:
    if header.listing is not None:
        listing = Listing.objects.filter(key=header.listing).first()
        if listing is None or listing.no_new_games or not may_see(request, listing):
            raise Refused("no_new_games")


def uploaded_cover(request: HttpRequest, header: Header) -> dict[str, str]:
    if header.listing is None:
        return {}
    listing = Listing.objects.public().exclude(cover_digest="").filter(key=header.listing).first()
    return picture_of(request, listing) if listing else {}


def offers_anyone(header: Header) -> bool:
    listing = header.listing and Listing.objects.public().filter(key=header.listing).first()
    return listing.offers_anyone if listing else False
