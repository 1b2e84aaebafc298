"""How the app's views meet the host's middleware, and how they say no."""

from collections.abc import Callable
from copy import copy
from functools import partial, wraps
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings as django_settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.handlers.exception import response_for_exception
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.response import TemplateResponse
from django.utils import translation
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_safe

from board_arcade.database import without_atomic_requests
from board_arcade.engine.contract.rules import Refused
from board_arcade.players.identity import TOKEN_HEADER, token_of
from board_arcade.players.preferences import note_language
from board_arcade.players.tokens import BadToken, require_unrevoked

from .bodies import small_bodies_only
from .language import LANGUAGE_HEADER, hosts_language, language_of
from .outages import asks_to_wait, saves_session
from .page_head import described_once
from .refusals import explain

View = Callable[..., HttpResponse]

STATUSES = {
    "malformed": 400,
    "bad_token": 401,
    "sign_in": 401,
    "not_allowed": 403,
    "not_seated": 403,
    "not_yours": 403,
    "not_opener": 403,
    "not_proposer": 403,
    "seat_code_spent": 410,
    "damaged": 410,
    "unavailable": 503,
}


def status_of(refusal: Refused) -> int:
    return STATUSES.get(refusal.code, 429 if refusal.code.startswith("too_many") else 409)


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def is_from_script(request: HttpRequest) -> bool:
    # A frame may name no language, and an empty header does not always arrive.
    return LANGUAGE_HEADER in request.headers or TOKEN_HEADER in request.headers


def personal(view: View) -> View:
    """Mark a view that depends on the visitor, who has either cookies or a frame's token.

    It makes its own transactions, and may raise `Refused`. It returns a page as a
    `TemplateResponse`, so that the host's layout is rendered in the host's language.
    """

    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            _read_form(request)
            note_language(request)
            return view(request, **kwargs)
        except Refused as refusal:
            return refuse(request, refusal)

    with_cookies = csrf_protect(answer)

    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            if token := token_of(request):
                require_unrevoked(token)
        except BadToken:
            return JsonResponse({"refused": explain(Refused("bad_token"))}, status=401)
        if token and not token.subject and keeps_guests_out(request):
            return refuse(request, Refused("sign_in"))
        if token:
            # No CSRF check: no other site can set the header, and cookies are ignored.
            return answer(request, **kwargs)
        return hosts_login_wall(request) or with_cookies(request, **kwargs)

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method == "GET" and "HX-Boosted" in request.headers:
            # htmx would take only the body, and leave out the styles and the script.
            return HttpResponse(headers={"HX-Redirect": request.get_full_path()})
        try:
            with translation.override(language_of(request)):
                response = admit(request, **kwargs)
        except Http404 as error:
            # Proxies cache a 404 too, and what one visitor cannot find, another can.
            return response_for_exception(request, error)
        if isinstance(response, TemplateResponse):
            response.content = described_once(response.render().text)
        return response

    limited = asks_to_wait(small_bodies_only(saves_session(guarded)))
    exempt = csrf_exempt(login_not_required(limited))
    return without_atomic_requests(never_cache(xframe_options_deny(exempt)))


def impersonal(view: View) -> View:
    """Marks a view that only reads, and answers with a file or with JSON."""
    return xframe_options_deny(require_safe(asks_to_wait(view)))


def bound(view: View, **arguments: Any) -> View:
    """Gives a view arguments that, unlike those of `path`, a host's middleware does not see."""
    return wraps(view)(partial(view, **arguments))


def _read_form(request: HttpRequest) -> None:
    """Parses the body, so that an unreadable one fails before the view changes anything."""
    # Some other charsets decode to lone surrogates, which no page or database can hold.
    if (request.encoding or "utf-8").lower() not in ("utf-8", "utf8"):
        raise Refused("malformed")
    request.POST  # noqa: B018


def hosts_login_wall(request: HttpRequest) -> HttpResponse | None:
    """Runs the host's LoginRequiredMiddleware, which our views skip to let frames' tokens in."""
    for path in django_settings.MIDDLEWARE:
        middleware = import_string(path)
        if isinstance(middleware, type) and issubclass(middleware, LoginRequiredMiddleware):
            with hosts_language(request):
                answer = middleware(_any_view).process_view(request, _any_view, (), {})
            return cast(HttpResponse | None, answer)
    return None


def keeps_guests_out(request: HttpRequest) -> bool:
    """Whether that middleware would stop this request without its cookies, which frames ignore."""
    stranger = copy(request)
    stranger.user = AnonymousUser()
    return hosts_login_wall(stranger) is not None


def _any_view(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    reason = explain(refusal)
    if refusal.code == "sign_in" and not token_of(request):
        reason["url"] = sign_in_url(request)
        if not wants_json(request):
            return HttpResponseRedirect(reason["url"])
    if wants_json(request) or is_from_script(request):
        return JsonResponse({"refused": reason}, status=status_of(refusal))
    return TemplateResponse(request, "board_arcade/refused.html", reason, status=status_of(refusal))


def sign_in_url(request: HttpRequest, way_back: str = "") -> str:
    with hosts_language(request):
        return redirect_to_login(way_back or page_behind(request)).url


def page_behind(request: HttpRequest) -> str:
    """The page to return to after signing in, which a post or a script's request is not."""
    if request.method == "GET" and not is_from_script(request):
        return request.get_full_path()
    try:
        page = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        page = urlsplit("")
    if page.netloc == request.get_host():
        return page._replace(scheme="", netloc="").geturl()
    return request.path.rsplit("/", 2)[0] + "/"
