"""Turns an uploaded logo or icon into the pictures that the look keeps, by their kinds."""

import hashlib
from io import BytesIO
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from board_arcade.web.pictures import Size, read_picture

# A header shows a logo 32 px high, and a phone has up to three pixels for each of those.
LOGO_SIZE = (540, 96)
LARGE_LOGO_SIZE = (900, 400)
ICON_SIDE = 192


class Encoded(NamedTuple):
    png: bytes
    size: tuple[int, int]

    def summary(self) -> list[str | int]:
        """What `Look.pictures` keeps."""
        return [hashlib.sha256(self.png).hexdigest()[:16], *self.size]


def logo(upload: IO[bytes]) -> dict[str, Encoded]:
    large = _trimmed(upload)
    return {"logo": _for_header(large), "large_logo": _encoded(large)}


def dark_logo(upload: IO[bytes]) -> dict[str, Encoded]:
    return {"dark_logo": _for_header(_trimmed(upload))}


def icon(upload: IO[bytes]) -> dict[str, Encoded]:
    picture = _visible(upload, (ICON_SIDE, ICON_SIDE))
    return {"icon": _encoded(ImageOps.pad(picture, (max(picture.size),) * 2))}


def _visible(upload: IO[bytes], within: Size) -> Image.Image:
    picture = read_picture(upload, within)
    if not picture.getbbox():
        raise ValidationError(_("That picture is wholly transparent, so nobody would see it."))
    return picture


def _trimmed(upload: IO[bytes]) -> Image.Image:
    """Without the transparent margin that a logo's file often has."""
    picture = _visible(upload, LARGE_LOGO_SIZE)
    return picture.crop(picture.getbbox())


def _for_header(large: Image.Image) -> Encoded:
    small = large.copy()
    small.thumbnail(LOGO_SIZE, Image.Resampling.LANCZOS)
    return _encoded(small)


def _encoded(picture: Image.Image) -> Encoded:
    png = BytesIO()
    picture.save(png, "PNG", optimize=True)
    return Encoded(png.getvalue(), picture.size)
