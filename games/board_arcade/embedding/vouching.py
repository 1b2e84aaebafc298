"""Signs a frame in as the user for whom its site vouches, or as a guest."""

import uuid
from contextlib import suppress

from django.utils.translation import gettext as _

from board_arcade.players import sign_outs, site_jwts
from board_arcade.players.accounts import read_subject
from board_arcade.players.hooks import fitted
from board_arcade.players.models import Player
from board_arcade.players.sites import HostSite
from board_arcade.players.tokens import BadToken, Token, read_token, require_unrevoked, seal_of


def guest_token(site: HostSite, signed: str) -> Token:
    """The guest that the site's page has kept, or else a new one."""
    with suppress(BadToken):
        token = read_token(signed)
        if token.site == site.key and not token.subject:
            require_unrevoked(token)
            return token
    return Token(site.key, uuid.uuid4().hex)


def sign_in(site: HostSite, voucher: str, guest: Token) -> Token:
    """The vouched-for user's token. The guest's seats become theirs, and the guest starts anew."""
    claims, secret = site_jwts.verify(site, voucher.strip(), site_jwts.VOUCHER)
    if (subject := read_subject(claims["sub"])) is None:
        raise site_jwts.BadJwt(_("its “sub” must be the user's id, in at most 200 characters."))
    if Player.objects.filter(pk=guest.guest, subject="").update(subject=subject):
        sign_outs.record([sign_outs.name_for("guest", guest.guest)])
    return Token(site.key, uuid.uuid4().hex, subject, fitted(claims.get("name")), seal_of(secret))
