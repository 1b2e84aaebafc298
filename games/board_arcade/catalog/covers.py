"""Turns an uploaded picture into a small JPEG that carries nothing but its pixels and colours."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

# Each limit keeps decoding within DECODING_BYTES. A pixel of a PNG or GIF takes up to 4 bytes, and
# of a WebP 16. A JPEG is decoded at a fraction of its size, unless it comes in several scans.
MAX_MEGAPIXELS = {"JPEG": 70, "PNG": 36, "WEBP": 9, "GIF": 36}
DECODING_BYTES = 144_000_000
FORMATS = tuple(MAX_MEGAPIXELS)
MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# JPEG's and GIF's own limit. Decoders hold a few whole rows, and an address for each row.
MAX_SIDE = 65_535
WIDTH, HEIGHT = 1200, 750
STRIP_ROWS = 64
HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
MAX_PROFILE_BYTES = 8192


def too_large_sentence() -> str:
    problem = _("That file is over %(limit)d MB. Save a smaller copy and upload that.")
    return problem % {"limit": MAX_MEGABYTES}


def encode_cover(upload: IO[bytes]) -> bytes:
    """The cover as a JPEG. Raises `ValidationError` if the file cannot be used."""
    data = upload.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValidationError(too_large_sentence())
    try:
        if data[8:12] == b"WEBP":
            # Merely opening one sets aside memory for all its pixels.
            _check_size(*_webp_size(data), MAX_MEGAPIXELS["WEBP"])
        with Image.open(BytesIO(data), formats=FORMATS) as picture:
            _check_size(*picture.size, _megapixels_allowed(picture, data))
            return _shrink(picture)
    except ValidationError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(max(MAX_MEGAPIXELS.values())) from None
    except Exception as error:
        # Pillow's decoders raise all sorts for a damaged file, and the same for a lack of memory.
        if data[4:11] in HEIC_BRANDS:
            problem = _("HEIC photos cannot be read. Export this one as a JPEG and upload that.")
        elif isinstance(error, MemoryError) or _is_short_of_memory():
            problem = _("The server has too little memory for that picture. Upload a smaller copy.")
        else:
            problem = _("That file is damaged, or is not a JPEG, PNG, WebP or GIF picture.")
        raise ValidationError(problem) from error


def _check_size(width: int, height: int, megapixels: int) -> None:
    if width * height > megapixels * 1_000_000:
        raise _too_many_pixels(megapixels)
    if max(width, height) > MAX_SIDE:
        problem = _("That picture is over %(limit)d pixels wide or tall. Upload a smaller copy.")
        raise ValidationError(problem % {"limit": MAX_SIDE})


def _too_many_pixels(megapixels: int) -> ValidationError:
    problem = _("That picture is over %(limit)d megapixels. Upload a smaller copy.")
    return ValidationError(problem % {"limit": megapixels})


def _webp_size(data: bytes) -> tuple[int, int]:
    """Reads the size from the header of an extended, lossless or lossy WebP, as in RFC 9649."""

    def bits(at_byte: int, skip: int, count: int) -> int:
        return (int.from_bytes(data[at_byte : at_byte + 4], "little") >> skip) % (1 << count)

    if data[12:16] == b"VP8X":
        return bits(24, 0, 24) + 1, bits(27, 0, 24) + 1
    if data[12:16] == b"VP8L":
        return bits(21, 0, 14) + 1, bits(21, 14, 14) + 1
    return (bits(26, 0, 14), bits(28, 0, 14)) if data[12:16] == b"VP8 " else (0, 0)


def _megapixels_allowed(picture: Image.Image, data: bytes) -> int:
    if not isinstance(picture, JpegImageFile):
        return MAX_MEGAPIXELS[str(picture.format)]
    # Opening a JPEG reads to the end of its first scan's header, which counts that scan's colours.
    JpegImageFile(stream := BytesIO(data))
    colours_in_first_scan = data[data.rindex(b"\xff\xda", 0, stream.tell()) + 4]
    if picture.info.get("progressive") or colours_in_first_scan < picture.layers:
        # All scans are held at full size, at two bytes a colour, beside the smaller result.
        return DECODING_BYTES // (2 * picture.layers + 1) // 1_000_000
    return MAX_MEGAPIXELS["JPEG"]


def _is_short_of_memory() -> bool:
    try:
        # Zeros cost only addresses until they are written to.
        bytes(DECODING_BYTES)
    except MemoryError:
        return True
    return False


def _shrink(picture: Image.Image) -> bytes:
    # A JPEG can be decoded at a fraction of its size. A long panorama has to be, to fit in memory.
    is_large = picture.width * picture.height > 12_000_000
    side = min(WIDTH, min(picture.size) // 2) if is_large else WIDTH
    picture.draft(None, (side, side))
    profile = picture.info.get("icc_profile") or b""
    keeps_profile = picture.mode in ("RGB", "RGBA") and len(profile) <= MAX_PROFILE_BYTES
    orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
    is_sideways = orientation in (5, 6, 7, 8)
    cover = _fit(picture, HEIGHT, WIDTH) if is_sideways else _fit(picture, WIDTH, HEIGHT)
    cover.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(cover, in_place=True)
    jpeg = BytesIO()
    cover.save(jpeg, "JPEG", quality=82, icc_profile=profile if keeps_profile else None)
    return jpeg.getvalue()


def _fit(picture: Image.Image, width: int, height: int) -> Image.Image:
    """The picture's middle on white, at most this large. Working in strips saves memory."""
    scale = min(picture.width / width, picture.height / height)
    kept_width, kept_height = max(1, round(width * scale)), max(1, round(height * scale))
    left, top = (picture.width - kept_width) // 2, (picture.height - kept_height) // 2
    narrowed = Image.new("RGB", (min(width, kept_width), kept_height), "white")
    for y in range(0, kept_height, STRIP_ROWS):
        strip = picture.crop((left, top + y, left + kept_width, top + y + STRIP_ROWS))
        if strip.mode.startswith("I"):
            # Pillow would clip 16-bit greys to white.
            strip = strip.convert("I").point(lambda grey: grey / 256).convert("L")
        strip = strip.convert("RGBA").resize((narrowed.width, STRIP_ROWS), Image.Resampling.LANCZOS)
        narrowed.paste(strip, (0, y), mask=strip)
    return narrowed.resize((narrowed.width, min(height, kept_height)), Image.Resampling.LANCZOS)
