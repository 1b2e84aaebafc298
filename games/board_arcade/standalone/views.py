import logging
from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_http_methods, require_safe

from board_arcade.catalog.models import Listing
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.web.access import View
from board_arcade.web.bodies import small_bodies_only
from board_arcade.web.csp import frame_policy
from board_arcade.web.language import arcade_language
from board_arcade.web.outages import asks_to_wait
from board_arcade.web.refusals import explain

from . import assets, content
from .listings import standalone_listing, url_of

logger = logging.getLogger(__name__)

JAVASCRIPT = "text/javascript; charset=utf-8"


def _revalidated(view: View) -> View:
    """Only the service worker may cache these. They hold no secret, so compressing is safe."""
    return xframe_options_deny(gzip_page(cache_control(no_cache=True)(conditional_page(view))))


def _without_nonces(view: View) -> View:
    """A saved page cannot carry the nonce that a host's own policy may ask for."""

    @wraps(view)
    def with_policy(request: HttpRequest, slug: str) -> HttpResponse:
        response = view(request, slug)
        response["Content-Security-Policy"] = frame_policy(request, [])
        return response

    return with_policy


def _answer(slug: str, write: Callable[[Listing], str], kind: str | None = None) -> HttpResponse:
    if not (listing := standalone_listing(slug)):
        raise Http404("This game has no standalone form.")
    with translation.override(arcade_language()):
        try:
            with Guard(listing.game):
                return HttpResponse(write(listing), content_type=kind)
        except GameFailed as failure:
            return HttpResponse(explain(failure)["message"], "text/plain; charset=utf-8", 409)


def _home(slug: str) -> str:
    """Under `i18n_patterns`, the app and its worker's scope are at its own language's address."""
    with translation.override(arcade_language()):
        return url_of(slug)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@small_bodies_only
@_without_nonces
@_revalidated
def page(request: HttpRequest, slug: str) -> HttpResponse:
    # A post comes from a button that was pressed before the script arrived.
    if request.method == "POST" or _home(slug) != url_of(slug):
        return redirect(_home(slug))
    return _answer(slug, content.page)


@require_safe
@_without_nonces
@_revalidated
def guide(request: HttpRequest, slug: str) -> HttpResponse:
    return _answer(slug, content.guide)


@require_safe
@asks_to_wait
@_revalidated
def data(request: HttpRequest, slug: str) -> HttpResponse:
    return _answer(slug, content.data, "application/json")


@login_not_required
@require_safe
@asks_to_wait
@_revalidated
def manifest(request: HttpRequest, slug: str) -> HttpResponse:
    """Browsers ask for it without cookies."""
    return _answer(slug, content.manifest, "application/manifest+json")


@login_not_required
@require_safe
@asks_to_wait
@_revalidated
def worker(request: HttpRequest, slug: str) -> HttpResponse:
    """Never a 404 or a redirect, after which a browser would keep the worker that it has."""
    listing = standalone_listing(slug)
    if not listing or _home(slug) != url_of(slug) or not assets.can_be_saved():
        return HttpResponse(content.removing_script(slug), JAVASCRIPT)
    try:
        with translation.override(arcade_language()), Guard(listing.game, assets.Unreadable):
            return HttpResponse(content.caching_script(listing), JAVASCRIPT)
    except GameFailed:
        return HttpResponse(status=503)
    except assets.Unreadable as error:
        logger.error("The standalone game cannot be saved without the static file %s", error)
        return HttpResponse(status=503)
