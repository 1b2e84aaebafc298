"""Where a pass came from, and whether that sign-in, guest session or framed visit still holds."""

import time
from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest

from board_arcade import timing

from . import sessions
from .identity import GUEST_KEY, IS_GUEST, TOKEN_HEADER, players_of, token_of
from .models import Player
from .sign_outs import name_for
from .sites import HostSite
from .tokens import expiry_of, seals_of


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
    if token := token_of(request):
        framed = Origin(site=token.site, until=expiry_of(request.headers[TOKEN_HEADER]))
        if token.subject:
            return framed._replace(seal=token.seal)
        return framed._replace(sign_out=name_for("guest", token.guest), guest=token.guest)

    # Reading the session drops the key of one that no longer exists, so that comes first.
    guest, user = request.session.get(GUEST_KEY), request.user
    is_signed_in, key = user.is_authenticated, sessions.stored_key(request)
    if is_signed_in:
        name = name_for("session", key) if key else name_for("user", user.pk)
        if key and sessions.decides_sign_in(request):
            return Origin(name, key, user=str(user.pk))
        return _short_lived(name)
    if guest not in players_of(request):
        return Origin()
    name = name_for("guest", guest)
    return Origin(name, key, guest=str(guest)) if key else _short_lived(name)


def _short_lived(sign_out: str) -> Origin:
    return Origin(sign_out, until=time.time() + timing.SHORT_PASS, renews=True)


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
