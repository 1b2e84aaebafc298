"""A leaderboard as a page and as JSON."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from board_arcade.catalog.by_slug import with_listing
from board_arcade.catalog.models import Listing
from board_arcade.moments import week_of
from board_arcade.players.identity import account_of
from board_arcade.players.sites import HostSite
from board_arcade.web.access import impersonal, personal

from . import leaderboards
from .own_page import needs_name


@personal
@require_safe
@with_listing
def page(request: HttpRequest, listing: Listing) -> HttpResponse:
    if not listing.has_leaderboard:
        raise Http404("This game has no leaderboard.")
    context = {
        **leaderboards.board_context(listing, ""),
        "account": account_of(request),
        "needs_name": needs_name(request),
        "next": request.get_full_path(),
    }
    return TemplateResponse(request, "board_arcade/standings/leaderboard.html", context)


@never_cache
@impersonal
def feed(request: HttpRequest, slug: str) -> HttpResponse:
    """A leaderboard as JSON. Anyone can read it, so it gives nobody's id."""
    if not (listings := leaderboards.published(slug).working()):
        raise Http404("This game has no leaderboard.")
    listing, site = listings[0], request.GET.get("host", "").replace("\0", "")
    if site:
        get_object_or_404(HostSite, key=site)
    ratings, wins = leaderboards.both_lists(listing, site)
    board = {
        "version": 1,
        "listing": listing.slug,
        "ratings": [
            {**_who(row), "rating": row.standing.rating, "played": row.standing.played}
            for row in ratings
        ],
        "week": week_of(timezone.now()),
        "wins": [{**_who(row), "wins": row.standing.wins} for row in wins],
    }
    return JsonResponse(board, headers={"Access-Control-Allow-Origin": "*"})


def _who(row: leaderboards.Ranked) -> dict[str, object]:
    return {"place": row.place, "name": row.standing.competitor.name, "mark": row.mark}
