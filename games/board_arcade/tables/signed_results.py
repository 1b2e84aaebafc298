"""A match's result as a JWT, so that a page can hand it to its server unaltered."""

import time
from contextlib import suppress
from typing import Any

import jwt
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from board_arcade.players.identity import players_of, token_of
from board_arcade.players.sites import ALGORITHM, ARCADE, HostSite
from board_arcade.storage.models import HAS_PLAYED, Participant, Table
from board_arcade.storage.results import MatchResult, results_of
from board_arcade.web.access import personal
from board_arcade.web.links import absolute_url

LIFETIME_SECONDS = 60 * 60
# No registered site can have this key, which is not a slug.
OWN_SITE = "(own site)"


def _own_secret(key: str | bytes) -> str:
    return salted_hmac("board_arcade.result", "key", key, algorithm="sha256").hexdigest()


def describe(request: HttpRequest, result: MatchResult, site: HostSite | None) -> dict[str, Any]:
    """A result as JSON for one site, which learns only its own ids and references."""
    key = site.key if site else ""

    def own_id(user: Any, at_site: str, site_user: str) -> str | None:
        if site:
            return site_user if at_site == key and site_user else None
        return str(user.pk) if user else None

    return {
        "match": result.id,
        "game": result.game,
        "listing": result.listing,
        "options": result.options,
        "ending": result.ending,
        "url": absolute_url(request, result.url),
        "reference": result.reference if result.site == key else "",
        "rated": result.rated,
        "seats": [
            {
                "seat": seat.seat,
                "name": seat.name,
                "bot": seat.is_bot,
                "won": seat.won,
                "user": own_id(seat.user, seat.site, seat.site_user),
                "place": seat.place,
                "score": seat.score,
                "bot_level": seat.bot_level,
                "quit": seat.quit,
                "entrant": own_id(seat.entrant, seat.entrant_site, seat.entrant_site_user),
            }
            for seat in result.seats
        ],
    }


def _sign(description: dict[str, Any], site: HostSite | None) -> str:
    audience = site.key if site else OWN_SITE
    secret = site.secret if site else _own_secret(settings.SECRET_KEY)
    expiry = int(time.time()) + LIFETIME_SECONDS
    return jwt.encode(
        {**description, "iss": ARCADE, "aud": audience, "exp": expiry}, secret, ALGORITHM
    )


def read_signed_result(signed: str) -> dict[str, Any]:
    """Verify the result from a game on this site's own page. Raises `jwt.InvalidTokenError`."""
    for key in settings.SECRET_KEY_FALLBACKS:
        with suppress(jwt.InvalidSignatureError):
            return _verify(signed, key)
    return _verify(signed, settings.SECRET_KEY)


def _verify(signed: str, key: str | bytes) -> dict[str, Any]:
    return jwt.decode(signed, _own_secret(key), [ALGORITHM], audience=OWN_SITE, issuer=ARCADE)


@personal
@require_safe
def result(request: HttpRequest, code: str) -> HttpResponse:
    """A finished match's result, for those who played it."""
    seats = Participant.objects.filter(HAS_PLAYED, player__in=list(players_of(request)))
    tables = Table.objects.filter(code=code, number__isnull=False, pk__in=seats.values("table"))
    if not (results := results_of(tables)):
        raise Http404("You have not finished a match with this code.")
    token = token_of(request)
    site = get_object_or_404(HostSite, key=token.site) if token else None
    description = describe(request, results[0], site)
    return JsonResponse({"result": description, "signed": _sign(description, site)})
