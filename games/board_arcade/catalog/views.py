"""The catalog's pages, covers and sitemap, and the posts that open a table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from board_arcade.display.guide import guide_context
from board_arcade.matches.codes import read_code
from board_arcade.matches.parsing import parse_command
from board_arcade.players.identity import is_signed_in, players_of
from board_arcade.players.sites import site_named_in
from board_arcade.storage import queries, store
from board_arcade.tables.pages import address_without_scripts, table_html
from board_arcade.web.access import impersonal, personal, wants_json
from board_arcade.web.homes import Home, wanted_home
from board_arcade.web.links import absolute_url

from . import anyone, for_tables, metadata, starting, your_games
from .by_slug import may_preview, with_listing
from .choices import ChoicesForm, catalog_card, remember, remembered, wished
from .models import Listing
from .open_rooms import open_rooms
from .searching import browse

A_YEAR = 365 * 24 * 60 * 60


class Links(NamedTuple):
    """The addresses of pages that belong to the layers above. urls.py passes them in."""

    standalone: Callable[[Listing], str]
    leaderboard: Callable[[str], str]
    own_page: Callable[[], str]
    cups: Callable[[Listing | None], Sequence[object]]


@personal
@require_safe
def catalog(request: HttpRequest, links: Links) -> HttpResponse:
    found = browse(request.GET)
    listings = [listing for listing in found["page"] if listing.is_working]
    context = {
        **found,
        "cards": [catalog_card(remembered(request, each), request) for each in listings],
        "meta": metadata.for_catalog(request, listings, found["page"].number),
        "own_page_url": is_signed_in(request) and links.own_page(),
        "cups": links.cups(None),
    }
    if players_of(request):
        context["has_played"] = True
        context["changed"] = your_games.changed_in(request.GET)
        context["unfinished"] = your_games.shelf(request, queries.tables_under_way, listings)
        context["recent"] = your_games.shelf(request, queries.recent_tables, listings)
    return TemplateResponse(request, "board_arcade/catalog/index.html", context)


@personal
@require_safe
@with_listing
def game(request: HttpRequest, listing: Listing, links: Links) -> HttpResponse:
    categories = list(listing.categories.all())
    table = starting.solo_table(request, wished(request, listing))
    choices = table["set_up_by"]
    context = {
        "listing": listing,
        "card": choices.card(),
        "categories": categories,
        "meta": metadata.for_game(request, listing, categories),
        "table": table,
        "guide_url": reverse(
            "board_arcade:guide", args=[listing.slug], query=choices.chosen_switches()
        ),
        "cups": links.cups(listing),
        "rooms": open_rooms(request, listing),
        "standalone_url": links.standalone(listing),
        "leaderboard_url": listing.has_leaderboard and links.leaderboard(listing.slug),
    }
    return TemplateResponse(request, "board_arcade/catalog/game.html", context)


@personal
@require_safe
@with_listing
def guide(request: HttpRequest, listing: Listing) -> HttpResponse:
    # An opening position links here with the switches that its player has chosen.
    form = ChoicesForm(listing, request.GET)
    options = form.setup.options if request.GET and form.is_valid() else listing.preset
    context = {
        **guide_context(listing.engine.usual_setup(options, solo=True)),
        "listing": listing,
        "title": listing.text.title,
        "cover": listing.cover_url,
        "meta": metadata.for_guide(request, listing),
        "arcade_site": site_named_in(request),
    }
    return TemplateResponse(request, "board_arcade/guide.html", context)


@personal
@require_POST
@with_listing
def play(request: HttpRequest, listing: Listing) -> HttpResponse:
    home = wanted_home(request, listing.homepage)
    if "like" in request.POST:
        code = read_code(request.POST["like"]) or ""
        return _go_to(request, starting.open_solo_like(request, code).header.code, home)
    if "anyone" in request.POST:
        return _go_to(request, anyone.seat_with_anyone(request, listing), home)
    starting.require_open(listing)
    form = ChoicesForm(listing, request.POST)
    if "show" in request.POST and wants_json(request):
        is_valid = form.is_valid()
        return JsonResponse({"page": _page_with(form)} if is_valid else {"problem": form.problem()})
    if not form.is_valid():
        context = {"card": {**form.card(), "problem": form.problem(), "leads_home": bool(home)}}
        return TemplateResponse(request, "board_arcade/catalog/choose.html", context, status=400)
    if "show" in request.POST:
        return redirect(_page_with(form))
    if "room" in request.POST:
        response = _go_to(request, starting.open_room(request, listing, form).header.code, home)
    elif home or listing.engine.keeps_solo_matches:
        response = _go_to(request, starting.open_solo(request, listing, form).header.code, home)
    else:
        # A match that ends with its page is opened by the first tap on that page.
        chosen = form.chosen()
        if form.setup.seats == form.default_seats:
            chosen.pop("players", None)
        response = redirect(reverse("board_arcade:game", args=[listing.slug], query=chosen))
    # This comes last, so that a refused visitor gets no session. Only a tag or a frame posts here
    # by script, and its choices are its host's.
    if not wants_json(request):
        remember(request, form)
    return response


@personal
@require_POST
@with_listing
def first_tap(request: HttpRequest, listing: Listing) -> HttpResponse:
    """Opens a match when the player first taps the opening position on a game's page."""
    form = ChoicesForm(listing, request.GET)
    if not form.is_valid():
        refusal = {"code": "impossible_options", "message": form.problem()}
        return JsonResponse({"refused": refusal}, status=400)
    match = starting.open_solo(request, listing, form)
    if wants_json(request):
        # The table comes with the answer, which saves the player a round trip. A new guest's
        # session is saved first, so that the table's pass can name it.
        if request.session.modified:
            request.session.save()
        return JsonResponse({"html": table_html(request, match, for_tables)})
    if request.POST.get("do") in ("roll", "move"):
        command = parse_command({**request.POST.dict(), "after": 0}, listing.engine)
        match = store.run(match, command, players_of(request))
    return redirect(address_without_scripts(match, players_of(request), match.header.code))


def _page_with(form: ChoicesForm) -> str:
    """The game's page, with a board that has these choices."""
    # With no choice in its address, the page would resume any match.
    chosen = {"players": form.seats, **form.chosen()}
    return reverse("board_arcade:game", args=[form.listing.slug], query=chosen)


def _go_to(request: HttpRequest, code: str, home: Home | None) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"part": reverse("board_arcade:part", args=[code])})
    return redirect(home.invite(code) if home else reverse("board_arcade:table", args=[code]))


@impersonal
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


@impersonal
def sitemap(request: HttpRequest) -> HttpResponse:
    # Not contrib.sitemaps, which a host would have to install, and which ignores PUBLIC_URL.
    paths = [reverse("board_arcade:catalog")]
    for listing in Listing.objects.public().working():
        paths += [metadata.page_of(listing), reverse("board_arcade:guide", args=[listing.slug])]
    # Several listings may share a home.
    context = {"urls": list(dict.fromkeys(absolute_url(request, path) for path in paths))}
    return render(request, "board_arcade/catalog/sitemap.xml", context, "application/xml")
