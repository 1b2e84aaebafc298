"""Where a pass came from, and whether that sign-in, guest session or framed visit still holds."""

import math
import time
from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings as django_settings
from django.http import HttpRequest

from board_arcade import timing
from board_arcade.conf import settings

from . import sessions
from .identity import GUEST_KEY, IS_GUEST, TOKEN_HEADER, players_of, token_of
from .models import Player
from .sign_outs import name_for
from .sites import HostSite
from .tokens import expiry_of, seals_of

# Their middleware refuses nobody for a reason that `lapsed` would miss.
HARMLESS_PACKAGES = ("django.", "corsheaders.", "csp.", "servestatic.", "whitenoise.")


class Origin(NamedTuple):
    """What must stay true. A field that is empty asks for nothing."""

    sign_out: str = ""
    """The name under which its sign-out would be recorded."""
    session: str = ""
    user: str = ""
    """The id of the user whom `session` must sign in."""
    guest: str = ""
    """Without a `user`, the player whom `session` must name, and who must have no account."""
    site: str = ""
    seal: str = ""
    """Names the secret of `site` that vouched for the user."""
    until: float = 0
    renews: bool = False
    """Whether the page has to fetch a new pass before `until`."""


def origin_of(request: HttpRequest) -> Origin:
    origin = _framed(request) or _from_session(request)
    return _shortened(origin) if origin.renews or _middleware_may_refuse() else origin


def origin_for_one_use(request: HttpRequest) -> Origin:
    """For a pass that nothing renews. It is short only if the visit cannot be looked up."""
    origin = _framed(request) or _from_session(request)
    return _shortened(origin) if origin.renews else origin


def _shortened(origin: Origin) -> Origin:
    until = min(origin.until or math.inf, time.time() + timing.SHORT_PASS)
    return origin._replace(until=until, renews=True)


def _framed(request: HttpRequest) -> Origin | None:
    if (token := token_of(request)) is None:
        return None
    framed = Origin(site=token.site, until=expiry_of(request.headers[TOKEN_HEADER]))
    if token.subject:
        return framed._replace(seal=token.seal)
    return framed._replace(sign_out=name_for("guest", token.guest), guest=token.guest)


def _from_session(request: HttpRequest) -> Origin:
    # Reading the session drops the key of one that no longer exists, so that comes first.
    guest, user = request.session.get(GUEST_KEY), request.user
    is_signed_in, key = user.is_authenticated, sessions.stored_key(request)
    if is_signed_in:
        name = name_for("session", key) if key else name_for("user", user.pk)
        if key and sessions.decides_sign_in(request):
            return Origin(name, key, user=str(user.pk))
        return Origin(name, renews=True)
    if guest not in players_of(request):
        return Origin()
    return Origin(name_for("guest", guest), key, guest=str(guest), renews=not key)


def _middleware_may_refuse() -> bool:
    """Only a request can tell whether such middleware still lets a visitor in."""
    others = set(django_settings.MIDDLEWARE) - set(settings.HARMLESS_MIDDLEWARE)
    return any(not path.startswith(HARMLESS_PACKAGES) or "RemoteUser" in path for path in others)


def lapsed(origins: Collection[Origin]) -> set[Origin]:
    """Takes at most four queries, however many there are. It ignores sign-outs and `until`."""
    keys = {origin.session for origin in origins} - {""}
    visitors = sessions.visitors(keys) if keys else {}
    guests = Player.objects.filter(pk__in={origin.guest for origin in origins} - {""})
    claimed = {pk.hex for pk in guests.exclude(IS_GUEST).values_list("pk", flat=True)}
    sites = HostSite.objects.filter(key__in={origin.site for origin in origins} - {""})
    seals = {site.key: ["", *seals_of(site)] for site in sites}
    return {
        origin
        for origin in origins
        if (
            origin.session
            and not _is_same(origin, visitors.get(origin.session, sessions.Visitor()))
        )
        or origin.guest in claimed
        or (origin.site and origin.seal not in seals.get(origin.site, ()))
    }


def _is_same(origin: Origin, visitor: sessions.Visitor) -> bool:
    return origin.user == visitor.user if origin.user else origin.guest == visitor.guest
