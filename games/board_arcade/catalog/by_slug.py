"""Looks a listing up by the slug in an address, and handles old and unavailable ones."""

from functools import wraps
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from board_arcade.display.summaries import Summary, summarise
from board_arcade.engine.contract.rules import Refused
from board_arcade.players.identity import TOKEN_HEADER, players_of
from board_arcade.storage import queries
from board_arcade.web.access import View, wants_json
from board_arcade.web.outages import asks_to_wait
from board_arcade.web.refusals import explain

from .models import Listing, Status

SUGGESTIONS = 6


def may_preview(request: HttpRequest) -> bool:
    # A request with a frame's token is not signed in by its cookies.
    if TOKEN_HEADER in request.headers or not getattr(request.user, "is_staff", False):
        return False
    return any(request.user.has_perm(f"board_arcade.{can}_listing") for can in ("view", "change"))


def may_see(request: HttpRequest, listing: Listing) -> bool:
    return listing.is_public or (listing.is_working and may_preview(request))


def with_listing(view: View) -> View:
    """Hands the view its listing in place of a slug. Staff get unpublished ones too."""

    @wraps(view)
    def resolved(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        listing = Listing.objects.filter(slug=slug).first()
        if listing is None or not may_see(request, listing):
            return _unavailable(request, slug, listing)
        return view(request, listing, **kwargs)

    return resolved


def _unavailable(request: HttpRequest, slug: str, listing: Listing | None) -> HttpResponse:
    # The page leaves the title out, because a retired listing may never have been public.
    retired = listing is not None and listing.state is Status.RETIRED
    status = 410 if retired else 404
    if wants_json(request):
        return JsonResponse({"refused": explain(Refused("no_new_games"))}, status=status)
    context = {
        "retired": retired,
        "unfinished": [(summary, "") for summary in _own_matches(request, slug)],
        "others": Listing.objects.public()[:SUGGESTIONS].working(),
    }
    return TemplateResponse(
        request, "board_arcade/catalog/unavailable.html", context, status=status
    )


def _own_matches(request: HttpRequest, slug: str) -> list[Summary]:
    """The visitor's matches of this listing, and of deleted ones, which may have had any slug."""
    named = Q(listing__in=Listing.objects.named(slug).values("key"))
    deleted = Q(listing__isnull=False) & ~Q(listing__in=Listing.objects.values("key"))
    own = queries.unfinished_tables(players_of(request)).filter(named | deleted)
    return summarise(queries.last_played_first(own))


def follows_old_slugs(view: View) -> View:
    """Redirects a former slug to the same route under the present one."""

    @wraps(view)
    def redirecting(request: HttpRequest, slug: str) -> HttpResponse:
        listing = Listing.objects.filter(former_slugs__slug=slug).first()
        if listing is None or not (listing.state is Status.RETIRED or may_see(request, listing)):
            return view(request, slug=slug)
        assert request.resolver_match
        path = reverse(request.resolver_match.view_name, args=[listing.slug], query=request.GET)
        response = HttpResponsePermanentRedirect(path, preserve_request=request.method == "POST")
        # A browser that remembered this would loop if the slug were changed back.
        add_never_cache_headers(response)
        return response

    return asks_to_wait(redirecting)
