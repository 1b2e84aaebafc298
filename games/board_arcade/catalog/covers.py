"""Turns an uploaded picture into a small JPEG that carries nothing but its pixels and colours."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 70
WIDTH, HEIGHT = 1200, 750
HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
MAX_PROFILE_BYTES = 8192


def too_large_sentence() -> str:
    problem = _("That file is over %(limit)d MB. Save a smaller copy and upload that.")
    return problem % {"limit": MAX_MEGABYTES}


def encode_cover(upload: IO[bytes]) -> bytes:
    """Raises `ValidationError`."""
    data = upload.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValidationError(too_large_sentence())
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            return _shrink(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        problem = _("That picture is over %(limit)d megapixels. Upload a smaller copy.")
        raise ValidationError(problem % {"limit": MAX_MEGAPIXELS}) from None
    except Exception as error:
        # Pillow's decoders raise all sorts for a damaged file.
        if data[4:11] in HEIC_BRANDS:
            problem = _("HEIC photos cannot be read. Export this one as a JPEG and upload that.")
        else:
            problem = _("That file is damaged, or is not a JPEG, PNG, WebP or GIF picture.")
        raise ValidationError(problem) from error


def _shrink(picture: Image.Image) -> bytes:
    # A large JPEG can be decoded at a fraction of its size.
    picture.draft(None, (WIDTH, WIDTH))
    profile = picture.info.get("icc_profile") or b""
    keeps_profile = picture.mode in ("RGB", "RGBA") and len(profile) <= MAX_PROFILE_BYTES
    upright = ImageOps.exif_transpose(picture)
    if upright.mode.startswith("I"):
        # Pillow would clip 16-bit greys to white.
        upright = upright.convert("I").point(lambda grey: grey / 256).convert("L")
    scale = min(1, upright.width / WIDTH, upright.height / HEIGHT)
    size = (max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale)))
    cropped = ImageOps.fit(upright.convert("RGBA"), size, Image.Resampling.LANCZOS)
    cover = Image.new("RGB", size, "white")
    cover.paste(cropped, mask=cropped)
    jpeg = BytesIO()
    cover.save(jpeg, "JPEG", quality=82, icc_profile=profile if keeps_profile else None)
    return jpeg.getvalue()
