"""Finds the art for a shared result's picture, and keeps the pictures that were drawn last."""

import logging
import threading
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from PIL import Image

from board_arcade.display.podium import SIZE, Finisher, draw_podium
from board_arcade.engine.guard import Guard
from board_arcade.matches import placing
from board_arcade.matches.state import Match

from .catalog_interface import PublicListing

logger = logging.getLogger(__name__)

# A picture names nobody, so every match with the same art and podium has the same one.
KEPT = 64
# One at a time, so that a crowd of requests takes neither every core nor much memory.
_drawing = threading.Lock()


@dataclass(frozen=True)
class Art:
    """An uploaded cover or else a game's poster. It is read only when a picture is drawn."""

    poster: str
    digest: str
    listing: PublicListing | None = field(compare=False)

    def read(self) -> bytes:
        if self.listing and self.digest:
            return bytes(self.listing.cover_image)
        if found := finders.find(self.poster):
            return Path(found).read_bytes()
        with staticfiles_storage.open(self.poster) as collected:
            return bytes(collected.read())


def picture_of(match: Match, seat: int | None, listing: PublicListing | None) -> bytes:
    with Guard(match.header):
        poster = match.header.game.poster(match.setup.options)
        seats = enumerate(zip(placing.places(match), match.setup.sides, strict=True))
        finishers = tuple(
            Finisher(place, side.colour, side.shape, side.letter, is_sharer=n == seat)
            for n, (place, side) in seats
        )
    with _drawing:
        return _drawn(finishers, Art(poster, listing.cover_digest if listing else "", listing))


@lru_cache(maxsize=KEPT)
def _drawn(finishers: tuple[Finisher, ...], art: Art) -> bytes:
    return draw_podium(finishers, _decoded(art) if art.poster or art.digest else None)


def _decoded(art: Art) -> Image.Image | None:
    try:
        with Image.open(BytesIO(art.read())) as picture:
            picture.draft("RGB", (SIZE[0] // 2, SIZE[1] // 2))
            return picture.convert("RGB")
    except Exception as error:
        # A host's storage may raise anything, and a podium without art is still a picture.
        logger.warning("The art of a shared result could not be read: %r", error)
        return None
