from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from board_arcade.conf import settings
from board_arcade.players.identity import players_of
from board_arcade.tables import commands, queries, store
from board_arcade.tables.summaries import summarise
from board_arcade.tables.views.lookup import personal, wants_json

from . import playing
from .choices import ChoicesForm, remember, remembered
from .models import Listing

TABLES_SHOWN = 6


def public_listing(slug: str) -> Listing:
    return get_object_or_404(Listing.objects.public(), slug=slug)


def _card(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    return {"listing": listing, "choices": remembered(request, listing).display()}


@personal
@require_safe
def catalog(request: HttpRequest) -> HttpResponse:
    players = players_of(request)
    context = {
        "cards": [_card(request, listing) for listing in Listing.objects.public()],
        "unfinished": summarise(queries.unfinished_tables(players)[: 2 * TABLES_SHOWN]),
        "recent": summarise(queries.recent_tables(players)[:TABLES_SHOWN]),
    }
    return render(request, "board_arcade/catalog/index.html", context)


@personal
@require_safe
def game(request: HttpRequest, slug: str) -> HttpResponse:
    listing = public_listing(slug)
    rooms = queries.open_rooms(listing.key)[:TABLES_SHOWN] if settings.LIST_ROOMS else []
    context = {
        "card": _card(request, listing),
        "table": playing.solo_table(request, listing),
        "rooms": summarise(rooms),
    }
    return render(request, "board_arcade/catalog/game.html", context)


@require_safe
def guide(request: HttpRequest, slug: str) -> HttpResponse:
    listing = public_listing(slug)
    context = {
        "listing": listing,
        "title": listing.title,
        "guide": listing.engine.guide(listing.preset),
    }
    return render(request, "board_arcade/guide.html", context)


@personal
@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    listing = public_listing(slug)
    form = ChoicesForm(listing, request.POST)
    if not form.is_valid():
        card = {"listing": listing, "choices": form.display(), "problem": form.problem()}
        return render(request, "board_arcade/catalog/choose.html", {"card": card}, status=400)
    remember(request, form)
    if "room" in request.POST:
        match = playing.open_room(request, listing, form.setup)
    elif listing.engine.keeps_solo_matches:
        match = playing.open_solo(request, listing, form.setup)
    else:
        # Its own page starts afresh on each load.
        is_default = form.setup.seats == max(listing.engine.seat_counts)
        query = "" if is_default else f"?players={form.setup.seats}"
        return redirect(listing.get_absolute_url() + query)
    return redirect("board_arcade:table", match.header.code)


@personal
@require_POST
def first_tap(request: HttpRequest, slug: str) -> HttpResponse:
    """Opens the match behind an opening position."""
    listing = public_listing(slug)
    form = ChoicesForm(listing, request.GET)
    if not form.is_valid():
        refusal = {"code": "impossible_options", "message": form.problem()}
        return JsonResponse({"refused": refusal}, status=400)
    if wants_json(request):
        code = playing.open_solo(request, listing, form.setup).header.code
        return JsonResponse({"part": reverse("board_arcade:part", args=[code])})
    match = playing.open_solo(request, listing, form.setup)
    if request.POST.get("do") == "roll":
        store.run(match, commands.Roll(after=0), players_of(request))
    return redirect("board_arcade:table", match.header.code)
