"""Finds the look for a page, also for the pages that tell of a database in trouble."""

from contextlib import suppress

from django.urls import reverse

from board_arcade.web.outages import OUTAGES

from .colours import OUR_PALETTE, Palette
from .models import Look

_last_read = Look()


def current_look() -> Look:
    global _last_read
    with suppress(*OUTAGES):
        _last_read = next(iter(Look.objects.all()), None) or Look()
    return _last_read


def last_read_look() -> Look:
    """The look that this process last read, without waiting for the database."""
    return _last_read


def stylesheet_url(palette: Palette) -> str:
    """The address of a palette's stylesheet. Our own colours need none."""
    if palette == OUR_PALETTE:
        return ""
    return reverse("board_arcade:colours", args=[palette.packed()])
