"""The only test code of embedding that knows how a listing is published."""

from board_arcade.models import Listing


def set_listing(slug, *, public=True, **fields):
    """Change the listing with this slug, or add it."""
    status = "published" if public else "draft"
    Listing.objects.update_or_create(slug=slug, defaults={"status": status, **fields})
