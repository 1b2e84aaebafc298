"""Finds the registered site behind a request, and puts errors into the API's one form."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_exempt

from board_arcade.conf import settings
from board_arcade.engine.contract.rules import Refused
from board_arcade.players import site_jwts
from board_arcade.players.sites import HostSite
from board_arcade.web.access import View
from board_arcade.web.bodies import small_bodies_only
from board_arcade.web.outages import asks_to_wait

from ..arguments import BadArgument


def endpoint(**handlers: Callable[..., HttpResponse]) -> View:
    """A view that hands each HTTP method's handler the request and its site."""

    def answer(request: HttpRequest) -> HttpResponse:
        if (handler := handlers.get(request.method or "")) is None:
            allowed = ", ".join(handlers)
            return _refuse(405, "bad_method", f"Use {allowed}.", Allow=allowed)
        try:
            # Not around the handler, because under `i18n_patterns` its links name the language.
            with translation.override(None):
                site = _site_of(request)
            return handler(request, site)
        except site_jwts.BadJwt as error:
            challenge = {"WWW-Authenticate": "Bearer"}
            return _refuse(401, "bad_token", f"The token was refused: {error}", **challenge)
        except BadArgument as error:
            return _refuse(400, "bad_argument", str(error))
        except Refused as refusal:
            if refusal.code != "too_many_new_tables":
                raise
            limit = f"A site may open {settings.TABLES_PER_HOUR} tables in each clock hour."
            return _refuse(429, refusal.code, limit)

    guarded = asks_to_wait(small_bodies_only(answer))

    @wraps(guarded)
    def in_json(request: HttpRequest) -> HttpResponse:
        # The guards that all views share would otherwise answer with a page.
        request.META["HTTP_ACCEPT"] = "application/json"
        vars(request).pop("headers", None)
        return guarded(request)

    return never_cache(xframe_options_deny(csrf_exempt(login_not_required(in_json))))


def _refuse(status: int, code: str, message: str, **headers: str) -> HttpResponse:
    refusal = {"refused": {"code": code, "message": message}}
    return JsonResponse(refusal, status=status, headers=headers)


def _site_of(request: HttpRequest) -> HostSite:
    scheme, _, signed = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not (signed := signed.strip()):
        raise site_jwts.BadJwt("send it in the header “Authorization: Bearer <token>”.")
    key = site_jwts.claimed_issuer(signed)
    is_key = isinstance(key, str) and key.isprintable()
    if not (site := is_key and HostSite.objects.filter(key=key).first()):
        raise site_jwts.BadJwt("its “iss” must be the key of a host site.")
    site_jwts.verify(site, signed, site_jwts.API)
    return site
