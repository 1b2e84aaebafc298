"""Which listings have a standalone form."""

from django.urls import reverse

from board_arcade.catalog.models import Listing
from board_arcade.conf import settings
from board_arcade.engine.race.game import Game


def standalone_listing(slug: str) -> Listing | None:
    listing = Listing.objects.filter(slug=slug).first() if settings.STANDALONE else None
    return listing if listing and _has_standalone_form(listing) else None


def _has_standalone_form(listing: Listing) -> bool:
    return bool(settings.STANDALONE and listing.is_public and icon_folder(listing))


def icon_folder(listing: Listing) -> str:
    """Only a race can be played without the server."""
    return listing.engine.app_icons if isinstance(listing.engine, Game) else ""


def url_of(slug: str, part: str = "page") -> str:
    return reverse(f"board_arcade:standalone-{part}", args=[slug])


def standalone_url(listing: Listing) -> str:
    """Empty if the listing has no standalone form."""
    return url_of(listing.slug) if _has_standalone_form(listing) else ""
