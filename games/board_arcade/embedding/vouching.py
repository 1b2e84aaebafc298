"""Checks the JWT by which a registered site vouches for its user."""

import time
import uuid
from contextlib import suppress
from typing import Any

import jwt
from django.utils.translation import gettext as _

from board_arcade.players import sign_outs
from board_arcade.players.hooks import fitted
from board_arcade.players.models import Player
from board_arcade.players.sites import ALGORITHM, ARCADE, HostSite
from board_arcade.players.tokens import BadToken, Token, read_token, require_unrevoked, seal_of

MOST_SECONDS = 15 * 60
LEEWAY_SECONDS = 60
MOST_CHARACTERS = 4096


class BadVoucher(Exception):
    """Its message names the fault and never repeats the token."""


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
    claims, secret = _verify(site, voucher.strip())
    subject = claims["sub"]
    if type(subject) is int:
        subject = str(subject)
    if not isinstance(subject, str) or not 0 < len(subject) <= 200 or not subject.isprintable():
        raise BadVoucher(_("its “sub” must be the user's id, in at most 200 characters."))
    if Player.objects.filter(pk=guest.guest, subject="").update(subject=subject):
        sign_outs.record([sign_outs.name_for("guest", guest.guest)])
    return Token(site.key, uuid.uuid4().hex, subject, fitted(claims.get("name")), seal_of(secret))


def _verify(site: HostSite, voucher: str) -> tuple[dict[str, Any], str]:
    """The voucher's claims, and the secret that signed them."""
    if len(voucher) > MOST_CHARACTERS:
        raise BadVoucher(_("it is longer than 4,096 characters."))
    if not voucher.isascii():
        raise BadVoucher(_("it is not a JWT."))
    for secret in site.accepted_secrets():
        try:
            claims = _decode(voucher, secret, site.key)
        except jwt.InvalidSignatureError:
            continue
        except (jwt.InvalidTokenError, TypeError, OverflowError) as error:
            raise BadVoucher(_fault(error, site, voucher)) from None
        if int(claims["exp"]) > time.time() + MOST_SECONDS + LEEWAY_SECONDS:
            raise BadVoucher(_("its “exp” must be at most 15 minutes ahead."))
        return claims, secret
    raise BadVoucher(_("it was not signed with this site's secret."))


def _decode(voucher: str, secret: str, issuer: str) -> dict[str, Any]:
    return jwt.decode(
        voucher,
        secret,
        algorithms=[ALGORITHM],
        audience=ARCADE,
        issuer=[issuer],
        leeway=LEEWAY_SECONDS,
        # Many sites number their users and tokens, and PyJWT would insist on strings.
        options={"require": ["exp", "iss", "aud", "sub"], "verify_sub": False, "verify_jti": False},
    )


def _fault(error: Exception, site: HostSite, voucher: str) -> str:
    match error:
        case jwt.ExpiredSignatureError():
            return _("it has expired. Reload the page.")
        case jwt.ImmatureSignatureError():
            return _("it is dated in the future. Check the site's clock.")
        case jwt.MissingRequiredClaimError():
            return _("it has no “%(claim)s”.") % {"claim": error.claim}
        case jwt.InvalidIssuerError():
            return _("its “%(claim)s” must be “%(value)s”.") % {"claim": "iss", "value": site.key}
        case jwt.InvalidAudienceError():
            return _("its “%(claim)s” must be “%(value)s”.") % {"claim": "aud", "value": ARCADE}
        case jwt.InvalidAlgorithmError():
            return _("its “%(claim)s” must be “%(value)s”.") % {"claim": "alg", "value": ALGORITHM}
    return _unreadable_part(voucher)


def _unreadable_part(voucher: str) -> str:
    """PyJWT raises the same error for a time that it cannot read as for a broken token."""
    try:
        claims = jwt.decode(voucher, options={"verify_signature": False})
    except jwt.DecodeError:
        return _("it is not a JWT.")
    except jwt.InvalidTokenError:
        claims = {}
    for name in ("iat", "nbf", "exp"):
        try:
            int(claims.get(name, 0))
        except (ValueError, TypeError, OverflowError):
            return _("its “%(claim)s” must be a number of seconds since 1970.") % {"claim": name}
    return _("its header cannot be used. It needs only “alg” and “typ”.")
