"""What other sites ask for: frames, a frame's token, the script and the catalog's feed."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_deny, xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from board_arcade.catalog.models import Listing
from board_arcade.matches.codes import read_code
from board_arcade.players.identity import TOKEN_HEADER
from board_arcade.players.site_jwts import BadJwt
from board_arcade.players.sites import HostSite, site_named_in
from board_arcade.players.tokens import Token
from board_arcade.standings.leaderboards import board_context, published
from board_arcade.web.access import hosts_login_wall, impersonal, keeps_guests_out
from board_arcade.web.bodies import small_bodies_only
from board_arcade.web.csp import frame_policy
from board_arcade.web.language import language_of, marks
from board_arcade.web.links import absolute_url
from board_arcade.web.outages import asks_to_wait

from . import frames, vouching

FramedPage = Callable[[HttpRequest, str, HostSite | None], HttpResponse]
MOST_EARLIER_GUESTS = 10


def may_be_framed(page: FramedPage) -> Callable[..., HttpResponse]:
    """Hands the page the registered site that its address names, and lets that site frame it."""

    @require_safe
    @never_cache
    @login_not_required
    @xframe_options_exempt
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        with translation.override(language_of(request)):
            return _framed(request, slug, page)

    return view


def _framed(request: HttpRequest, slug: str, page: FramedPage) -> HttpResponse:
    site = site_named_in(request)
    if "host" in request.GET:
        if site is None:
            # Any page may frame this text. Otherwise its owner would see only the browser's error.
            why = _("No host site has the key in this frame's address. Copy the snippet again.")
            words = _("This game is not available right now.") + "\n\n" + why
            return HttpResponse(words, "text/plain; charset=utf-8", status=404)
    elif TOKEN_HEADER in request.headers:
        # Only scripts send this header, never a page load, and a bad token would raise below.
        return HttpResponse(status=400)
    elif wall := hosts_login_wall(request):
        return wall
    response = page(request, slug, site)
    origins = site.allowed_origins() if site else []
    response["Content-Security-Policy"] = frame_policy(request, origins)
    if not site:
        # This page acts on cookies, so it stays safe even if a proxy replaces the policy.
        response["X-Frame-Options"] = "SAMEORIGIN"
    return response


@may_be_framed
def embed(request: HttpRequest, slug: str, site: HostSite | None) -> HttpResponse:
    """The game alone. For a registered site the page is anonymous, and its script signs in."""
    if (frame := frames.framed(request, slug, site)) is None:
        return _unavailable(request, site)
    code = read_code(request.GET.get("code", ""))
    config = {**frames.table_config(request, frame, site), "code": code}
    context = {**frame._asdict(), "stylesheets": frame.stylesheets, "lists": frame.lists}
    if site:
        # A CSRF token would set a cookie.
        context["csrf_token"] = ""
    return _render(
        request, site, "embedding/frame", context, config, status=200 if frame.listing else 404
    )


@may_be_framed
def leaderboard(request: HttpRequest, slug: str, site: HostSite | None) -> HttpResponse:
    def contents() -> dict[str, Any] | None:
        listing = next(iter(published(slug).working()), None)
        return board_context(listing, site.key if site else "") if listing else None

    return without_a_game(request, slug, site, "embedding/leaderboard_frame", contents)


def without_a_game(
    request: HttpRequest,
    slug: str,
    site: HostSite | None,
    template: str,
    contents: Callable[[], dict[str, Any] | None],
) -> HttpResponse:
    """A frame that is the same for everyone who may see it. `contents` gives None if it is gone."""
    if site and keeps_guests_out(request) and not vouching.is_vouched_for(request, site):
        return _render(request, site, "embedding/members_frame", {}, {"listing": slug})
    if (context := contents()) is None:
        return _unavailable(request, site)
    return _render(request, site, template, context, {})


def _unavailable(request: HttpRequest, site: HostSite | None) -> HttpResponse:
    return _render(request, site, "embedding/unavailable_frame", {}, {}, status=404)


def _render(
    request: HttpRequest,
    site: HostSite | None,
    template: str,
    context: dict[str, Any],
    config: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """A frame's page. `config` adds to what the script of every frame is told."""
    config = {**frames.script_config(site), **config}
    page = {**context, "frame": config, "words": frames.words(), "arcade_site": site}
    return render(request, f"board_arcade/{template}.html", page, status=status)


@xframe_options_deny
@require_safe
@never_cache
@login_not_required
def frame_words(request: HttpRequest) -> HttpResponse:
    with translation.override(language_of(request)):
        return JsonResponse({**marks(), "words": frames.words()})


@xframe_options_deny
@require_POST
@never_cache
@csrf_exempt
@login_not_required
@asks_to_wait
@small_bodies_only
def enter(request: HttpRequest, key: str) -> HttpResponse:
    """Gives a frame its token, for a returning guest or a vouched-for user. It uses no cookie."""
    site = get_object_or_404(HostSite, key=key)
    # Only the frame of a slug that another listing had sends these, and "earlier" guests.
    slugs = [each for each in request.POST.getlist("slug") if slug_re.match(each)]
    kept = [request.POST.get("guest", ""), *request.POST.getlist("earlier")[:MOST_EARLIER_GUESTS]]
    token = vouching.seated_guest(site, kept, slugs)
    problem = None
    with translation.override(language_of(request)):
        try:
            if voucher := request.POST.get("voucher"):
                token = vouching.sign_in(site, voucher, token)
        except BadJwt as error:
            problem = _("You are a guest, because the site's sign-in token was refused: %(why)s")
            problem %= {"why": error}
    guest = Token(token.site, token.guest)
    answer = {"token": token.sign(), "guest": guest.sign(), "problem": problem}
    if table := vouching.last_table_of(token, slugs):
        answer.update(table=table.code, listing=str(table.listing))
    return JsonResponse(answer)


@xframe_options_deny
@require_safe
@login_not_required
@cache_control(public=True, max_age=300)
def host_script(request: HttpRequest) -> HttpResponse:
    """A fixed address for snippets, because static storage may rename the file."""
    return redirect(static("board_arcade/embed.js"))


@impersonal
def catalog_feed(request: HttpRequest) -> HttpResponse:
    """The published catalog as JSON, for sites that draw their own."""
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
