"""Checks of what a host passes in, shared by its Python and HTTP forms."""

import re

from board_arcade.catalog.models import Listing


class BadArgument(ValueError):
    """A host passed something unusable. The message names the argument and the cause."""


def listing_named(slug: object) -> Listing:
    is_slug = isinstance(slug, str) and re.fullmatch(r"[\w-]+", slug, re.ASCII)
    if is_slug and (listing := Listing.objects.named(str(slug)).first()):
        return listing
    raise BadArgument(f"listing: no listing has the slug {slug!r}.")


def require_limit(limit: object) -> None:
    if type(limit) is not int or limit < 1:
        raise BadArgument(f"limit: it must be a whole number from 1, not {limit!r}.")
