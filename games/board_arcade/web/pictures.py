"""Reads an uploaded picture within fixed limits, and keeps nothing but its pixels and colours."""

from collections.abc import Callable
from io import BytesIO
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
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
STRIP_ROWS = 64
HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
MAX_PROFILE_BYTES = 8192

Size = tuple[int, int]


class PictureField(forms.FileField):
    """An optional upload. Its cleaned value is what `read` makes of the file, or None."""

    def __init__(self, read: Callable[[IO[bytes]], Any], **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.FileInput, **kwargs)
        self.read = read

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {
            # Without HEIC in this list, an iPhone converts its photos as it uploads them.
            "accept": ",".join(f"image/{each.lower()}" for each in FORMATS),
            # For the admin's script, which refuses a file before the server would have to.
            "data-max-bytes": MAX_BYTES,
            "data-too-large": lazy(too_large_sentence, str)(),
        }

    def clean(self, data: Any, initial: Any = None) -> Any:
        upload = super().clean(data)
        return self.read(upload) if upload else None


def ask_for_pictures_again(form: forms.BaseForm) -> None:
    """Says that a refused form's pictures were not kept. A browser empties a file's field."""
    if form.errors:
        for name, field in form.fields.items():
            if isinstance(field, PictureField) and form.cleaned_data.get(name):
                form.add_error(name, _("This picture was not saved. Choose it again."))


def too_large_sentence() -> str:
    problem = _("That file is over %(limit)d MB. Save a smaller copy and upload that.")
    return problem % {"limit": MAX_MEGABYTES}


def read_picture(upload: IO[bytes], within: Size, crop: bool = False) -> Image.Image:
    """The picture in RGBA, upright and no larger than `within`, whose shape `crop` cuts it to.

    Raises `ValidationError` if the file cannot be used.
    """
    data = upload.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValidationError(too_large_sentence())
    try:
        if data[8:12] == b"WEBP":
            # Merely opening one sets aside memory for all its pixels.
            _check_size(*_webp_size(data), MAX_MEGAPIXELS["WEBP"])
        with Image.open(BytesIO(data), formats=FORMATS) as picture:
            _check_size(*picture.size, _megapixels_allowed(picture, data))
            return _shrink(picture, within, crop)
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


def _shrink(picture: Image.Image, within: Size, crop: bool) -> Image.Image:
    # A JPEG can be decoded at a fraction of its size. A long panorama has to be, to fit in memory.
    is_large = picture.width * picture.height > 12_000_000
    side = min(max(within), max(1, min(picture.size) // 2)) if is_large else max(within)
    picture.draft(None, (side, side))
    profile = picture.info.get("icc_profile") or b""
    keeps_profile = picture.mode in ("RGB", "RGBA") and len(profile) <= MAX_PROFILE_BYTES
    orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
    is_sideways = orientation in (5, 6, 7, 8)
    small = _fit(picture, *(within[::-1] if is_sideways else within), crop=crop)
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    small.info = {"icc_profile": profile} if keeps_profile else {}
    return small


def _fit(picture: Image.Image, width: int, height: int, *, crop: bool) -> Image.Image:
    """The picture or its middle, at most this large. Working in strips saves memory."""
    scale = (min if crop else max)(picture.width / width, picture.height / height)
    kept_width = min(picture.width, max(1, round(width * scale)))
    kept_height = min(picture.height, max(1, round(height * scale)))
    width, height = (max(1, round(side / max(1, scale))) for side in (kept_width, kept_height))
    left, top = (picture.width - kept_width) // 2, (picture.height - kept_height) // 2
    narrowed = Image.new("RGBa", (width, kept_height))
    for y in range(0, kept_height, STRIP_ROWS):
        strip = picture.crop((left, top + y, left + kept_width, top + y + STRIP_ROWS))
        if strip.mode.startswith("I"):
            # Pillow would clip 16-bit greys to white.
            strip = strip.convert("I").point(lambda grey: grey / 256).convert("L")
        # Pillow resizes in this mode, and would otherwise copy the whole picture into it.
        strip = strip.convert("RGBA").convert("RGBa")
        narrowed.paste(strip.resize((width, STRIP_ROWS), Image.Resampling.LANCZOS), (0, y))
    return narrowed.resize((width, height), Image.Resampling.LANCZOS).convert("RGBA")


def jpeg_of(picture: Image.Image, size: Size, background: str) -> bytes:
    """The picture in the middle of a plain background."""
    whole = Image.new("RGB", size, background)
    corner = (whole.width - picture.width) // 2, (whole.height - picture.height) // 2
    whole.paste(picture, corner, mask=picture)
    jpeg = BytesIO()
    whole.save(jpeg, "JPEG", quality=82, icc_profile=picture.info.get("icc_profile"))
    return jpeg.getvalue()
