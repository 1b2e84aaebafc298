import subprocess
import sys
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageChops, ImageOps

from board_arcade.catalog.covers import encode_cover
from board_arcade.models import Listing
from tests.support.cataloguing import change, meta, picture, play, submit, upload
from tests.support.servers import ROOT
from tests.support.visiting import path_of

HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


def encoded(file):
    return Image.open(BytesIO(encode_cover(file)))


def webp(size, **options):
    return picture(size, kind="WEBP", method=0, **options).read()


def with_a_scan_for_each_colour(jpeg):
    """Only the first scan's header is changed, because Pillow cannot write such a file."""
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + jpeg[start + 14 :]


def test_a_phone_photo_is_turned_shrunk_and_stripped():
    sideways = Image.new("RGB", (4032, 3024), "blue")
    sideways.paste("red", (0, 0, 2016, 3024))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Phone"
    cover = encoded(upload(sideways, exif=exif, comment="At home"))
    assert (cover.format, cover.size, dict(cover.getexif())) == ("JPEG", (1200, 750), {})
    assert "comment" not in cover.info
    assert cover.getpixel((1100, 50)) == pytest.approx((255, 0, 0), abs=5)
    assert cover.getpixel((100, 700)) == pytest.approx((0, 0, 255), abs=5)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_cover_is_the_middle_of_the_upright_picture(orientation):
    across, down = Image.linear_gradient("L").rotate(90), Image.linear_gradient("L")
    slopes = Image.merge("RGB", (across, down, down)).resize((1700, 1300))
    slopes.getexif()[ExifTags.Base.Orientation] = orientation
    cover = encoded(upload(slopes, "PNG", exif=slopes.getexif(), compress_level=1))
    expected = ImageOps.fit(ImageOps.exif_transpose(slopes), (1200, 750))
    assert cover.size == expected.size
    assert ImageChops.difference(cover, expected).convert("L").getextrema()[1] < 8


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "shown"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "I;16", 0x8000, (128, 128, 128)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("GIF", "P", "red", (255, 0, 0)),
        ("WEBP", "RGB", "red", (255, 0, 0)),
    ],
)
def test_colours_survive_and_small_pictures_are_not_enlarged(kind, mode, colour, shown):
    cover = encoded(picture((160, 400), mode, colour, kind))
    assert cover.size == (160, 100)
    assert cover.getpixel((80, 50)) == pytest.approx(shown, abs=5)


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: HEIC, "HEIC photos cannot be read"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is not a JPEG"),
        (lambda: picture((900, 900)).read()[:2000], "damaged"),
        (lambda: bytes(21 * 1024 * 1024), "over 20 MB"),
        (lambda: picture((9000, 8000), "L", 0).read(), "over 70 megapixels"),
        (lambda: picture((8000, 4501), "1", 0, "PNG").read(), "over 36 megapixels"),
        (lambda: picture((1, 70_000), "1", 0, "PNG").read(), "over 65535 pixels wide or tall"),
        (lambda: picture((6000, 4000), progressive=True).read(), "over 20 megapixels"),
        (lambda: with_a_scan_for_each_colour(picture((6000, 4000)).read()), "over 20 megapixels"),
        (lambda: webp((4000, 2251)), "over 9 megapixels"),
        (lambda: webp((2251, 4000), lossless=True), "over 9 megapixels"),
        (lambda: webp((4000, 2251), xmp=b"extended"), "over 9 megapixels"),
        (lambda: webp((900, 900))[:200], "damaged"),
    ],
)
def test_what_cannot_be_used_is_named(make, problem):
    with pytest.raises(ValidationError, match=problem):
        encode_cover(BytesIO(make()))


WITH_LITTLE_MEMORY = """
import io, resource, sys
import django
django.setup()
from django.core.exceptions import ValidationError
from PIL import Image
from board_arcade.catalog import covers

upload = io.BytesIO(sys.stdin.buffer.read())
Image.init()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[1]) * 10**6,) * 2)
try:
    print(Image.open(io.BytesIO(covers.encode_cover(upload))).size)
except ValidationError as error:
    print(error.message)
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


def outcome_with_spare_memory(megabytes, data):
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY, str(megabytes)]
    done = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


LARGEST = {
    "JPEG": lambda: picture((10_000, 7000)).read(),
    "panorama": lambda: picture((35_000, 2000)).read(),
    "progressive": lambda: picture((5000, 4000), progressive=True, subsampling=0).read(),
    "PNG": lambda: picture((8000, 4500), "RGBA", kind="PNG", compress_level=1).read(),
    "WebP": lambda: webp((4000, 2250), lossless=True),
    "GIF": lambda: picture((8000, 4500), "P", kind="GIF").read(),
}


@on_linux
@pytest.mark.parametrize("kind", LARGEST)
def test_the_largest_picture_of_each_kind_needs_under_200_mb(kind):
    assert outcome_with_spare_memory(200, LARGEST[kind]()) == "(1200, 750)"


@on_linux
@pytest.mark.parametrize("kind", ["progressive", "PNG", "WebP"])
def test_a_lack_of_memory_is_not_called_damage(kind):
    assert "too little memory" in outcome_with_spare_memory(50, LARGEST[kind]())


@on_linux
def test_a_huge_webp_is_refused_before_any_memory_is_set_aside():
    assert "over 9 megapixels" in outcome_with_spare_memory(5, webp((5000, 5000)))


def test_a_cover_is_served_kept_replaced_and_removed(client, editor, quick_teams):
    def save(**typed):
        submit(editor, quick_teams, **typed)
        return Listing.objects.get(pk=quick_teams.pk).cover_url

    first = save(cover=picture(), cover_alt="A red square")
    assert f'src="{first}" alt="A red square"' in client.get("/").text
    assert meta(client.get("/games/quick-teams/"), "og:image") == f"http://testserver{first}"
    assert save(title="Renamed") == first
    assert save(cover=SimpleUploadedFile("IMG_1.HEIC", HEIC)) == first
    served = client.get(first)
    assert Image.open(BytesIO(served.content)).format == "JPEG"
    assert "immutable" in served["Cache-Control"]
    assert "Cookie" not in served.get("Vary", "")

    assert save(cover=picture(colour="blue")) == client.get(first).url != first
    assert save(remove_cover="on") == "/static/board_arcade/ludo/ludo-cover.svg"
    assert client.get(first).status_code == 404


def test_an_invite_shows_the_cover_while_its_listing_is_public(client, editor, quick_teams):
    submit(editor, quick_teams, cover=picture(), cover_alt="A red square")
    quick_teams.refresh_from_db()
    invite = path_of(play(client, "quick-teams", room=""))
    assert meta(client.get(invite), "og:image") == f"http://testserver{quick_teams.cover_url}"
    assert meta(client.get(invite), "og:image:alt") == "A red square"
    submit(editor, quick_teams, status="draft")
    assert meta(client.get(invite), "og:image").endswith("/ludo-cover.jpg")


def test_only_staff_see_a_drafts_cover(client, editor, quick_teams):
    quick_teams.set_cover(encode_cover(picture()))
    change(quick_teams, status="draft")
    assert client.get(quick_teams.cover_url).status_code == 404
    assert "no-store" in editor.get(quick_teams.cover_url)["Cache-Control"]


def test_a_cover_is_asked_for_again_when_another_field_is_wrong(editor, quick_teams):
    page = submit(editor, quick_teams, cover=picture(), slug="ludo")
    assert "This picture was not saved. Choose it again." in page.text
    assert "/covers/" not in page.text
    assert "Choose it again" not in submit(editor, quick_teams, slug="ludo").text
