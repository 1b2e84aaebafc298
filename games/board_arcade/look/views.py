"""The look's files. An address changes with its content, so browsers and CDNs may keep each."""

from io import BytesIO

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from PIL import Image

from board_arcade.web.access import View, impersonal
from board_arcade.web.pictures import jpeg_of

from .colours import Palette
from .models import THE_ONE, Look, LookPicture

POSTER_SIZE = (1200, 630)
A_YEAR = 365 * 24 * 60 * 60


def kept_for_good(content: str | bytes, kind: str) -> HttpResponse:
    response = HttpResponse(content, content_type=kind)
    patch_cache_control(response, public=True, max_age=A_YEAR, immutable=True)
    return response


def public_file(view: View) -> View:
    """Frames and the sign-in page need these files too."""
    return login_not_required(impersonal(view))


@public_file
def colours(request: HttpRequest, digits: str) -> HttpResponse:
    """Sets the variables from which theme.css takes those that a host can override."""
    named = Palette.unpacked(digits).by_field().items()
    variables = "".join(f"--ba-{name.replace('_', '-')}:{colour};" for name, colour in named)
    return kept_for_good(f".ba{{{variables}}}", "text/css")


@public_file
def initial(request: HttpRequest, **parts: str) -> HttpResponse:
    return kept_for_good(render_to_string("board_arcade/look/initial.svg", parts), "image/svg+xml")


@public_file
def picture(request: HttpRequest, kind: str, digest: str) -> HttpResponse:
    if not (shown := get_object_or_404(Look, pk=THE_ONE).picture(kind)):
        raise Http404("The look has no such picture.")
    if not shown.url.endswith(f"/{digest}.png"):
        return redirect(shown.url)
    return kept_for_good(_png(kind), "image/png")


@public_file
def poster(request: HttpRequest, digest: str, page: str) -> HttpResponse:
    if not (url := get_object_or_404(Look, pk=THE_ONE).poster_url):
        raise Http404("The look has no logo.")
    if not url.endswith(f"/{digest}-{page}.jpg"):
        return redirect(url)
    with Image.open(BytesIO(_png("large_logo"))) as logo:
        return kept_for_good(jpeg_of(logo, POSTER_SIZE, f"#{page}"), "image/jpeg")


def _png(kind: str) -> bytes:
    return bytes(get_object_or_404(LookPicture, kind=kind).png)
