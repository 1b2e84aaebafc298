"""What the catalog serves besides pages: covers and the sitemap."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.http import require_safe

from board_arcade.web.links import absolute_url
from board_arcade.web.outages import asks_to_wait

from .by_slug import may_preview
from .models import Listing

A_YEAR = 365 * 24 * 60 * 60


@xframe_options_deny
@require_safe
@asks_to_wait
def cover(request: HttpRequest, key: UUID, digest: str) -> HttpResponse:
    listing = get_object_or_404(Listing.objects.defer(None).exclude(cover_digest=""), key=key)
    if not (listing.is_public or may_preview(request)):
        raise Http404("This listing is not published.")
    if digest != listing.cover_digest:
        return redirect(listing.cover_url)
    response = HttpResponse(bytes(listing.cover_image), content_type="image/jpeg")
    if listing.is_public:
        patch_cache_control(response, public=True, max_age=A_YEAR, immutable=True)
    else:
        add_never_cache_headers(response)
    return response


@xframe_options_deny
@require_safe
@asks_to_wait
def sitemap(request: HttpRequest) -> HttpResponse:
    """Written here, as a host would have to install contrib.sitemaps, which ignores PUBLIC_URL."""
    paths = [reverse("board_arcade:catalog")]
    for listing in Listing.objects.public().working():
        paths += [
            reverse(f"board_arcade:{page}", args=[listing.slug]) for page in ("game", "guide")
        ]
    context = {"urls": [absolute_url(request, path) for path in paths]}
    return render(request, "board_arcade/catalog/sitemap.xml", context, "application/xml")
