"""The published catalog as JSON, for sites that draw their own."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.http import require_safe

from board_arcade.catalog.models import Listing
from board_arcade.web.links import absolute_url
from board_arcade.web.outages import asks_to_wait


@xframe_options_deny
@require_safe
@asks_to_wait
def catalog_feed(request: HttpRequest) -> HttpResponse:
    listings = [
        {
            "slug": listing.slug,
            "title": listing.text.title,
            "summary": listing.text.summary,
            "game": listing.game,
            "options": listing.preset,
            "players": listing.seat_counts,
            "no_new_games": listing.no_new_games,
            "cover": absolute_url(request, listing.cover_url),
            "url": absolute_url(request, listing.get_absolute_url()),
            "guide": absolute_url(request, reverse("board_arcade:guide", args=[listing.slug])),
            "embed": absolute_url(request, reverse("board_arcade:embed", args=[listing.slug])),
        }
        for listing in Listing.objects.public().working()
    ]
    return JsonResponse(
        {"version": 1, "listings": listings}, headers={"Access-Control-Allow-Origin": "*"}
    )
