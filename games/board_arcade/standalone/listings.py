"""Which listings have a standalone form."""

from django.urls import reverse

from board_arcade.catalog.models import Listing
from board_arcade.conf import settings
from board_arcade.engine.race.game import Game


def standalone_listing(slug: str) -> Listing | None:
    if not settings.STANDALONE:
        return None
    listing = Listing.objects.public().filter(slug=slug).first()
    return listing if listing and listing.is_working and icon_folder(listing) else None


def icon_folder(listing: Listing) -> str:
    """Only a race can be played without the server."""
    return listing.engine.app_icons if isinstance(listing.engine, Game) else ""


def url_of(slug: str, part: str = "page") -> str:
    return reverse(f"board_arcade:standalone-{part}", args=[slug])


def standalone_url(slug: str) -> str:
    """Empty if the listing has no standalone form."""
    return url_of(slug) if standalone_listing(slug) else ""
