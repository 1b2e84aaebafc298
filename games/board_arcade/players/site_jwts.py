"""Checks a JWT that a registered site has signed with its secret."""

import time
from typing import Any, NamedTuple

import jwt
from django.utils.translation import gettext as _

from .sites import ALGORITHM, ARCADE, HostSite

MOST_SECONDS = 15 * 60
LEEWAY_SECONDS = 60
MOST_CHARACTERS = 4096


class BadJwt(Exception):
    """A token was refused. The message names the fault and never repeats the token."""


class Purpose(NamedTuple):
    audience: str
    names_user: bool


VOUCHER = Purpose(ARCADE, names_user=True)
# Players can read their vouchers, so a token for the API must have this audience and no other.
API = Purpose(f"{ARCADE}-api", names_user=False)


def claimed_issuer(signed: str) -> object:
    """The token's unverified `iss`, which says whose secret to verify it with."""
    _require_readable(signed)
    try:
        return jwt.decode(signed, options={"verify_signature": False}).get("iss")
    except (jwt.InvalidTokenError, RecursionError):
        raise BadJwt(_("it is not a JWT.")) from None


def _require_readable(signed: str) -> None:
    if len(signed) > MOST_CHARACTERS:
        raise BadJwt(_("it is longer than 4,096 characters."))
    if not signed.isascii():
        raise BadJwt(_("it is not a JWT."))


def verify(site: HostSite, signed: str, purpose: Purpose) -> tuple[dict[str, Any], str]:
    """Checks a token, and returns its claims and the secret that signed them."""
    _require_readable(signed)
    for secret in site.accepted_secrets():
        try:
            claims = _decode(signed, secret, site.key, purpose)
        except jwt.InvalidSignatureError:
            continue
        except (jwt.InvalidTokenError, TypeError, OverflowError) as error:
            raise BadJwt(_fault(error, site, signed, purpose)) from None
        if int(claims["exp"]) > time.time() + MOST_SECONDS + LEEWAY_SECONDS:
            raise BadJwt(_("its “exp” must be at most 15 minutes ahead."))
        return claims, secret
    raise BadJwt(_("it was not signed with this site's secret."))


def _decode(signed: str, secret: str, issuer: str, purpose: Purpose) -> dict[str, Any]:
    return jwt.decode(
        signed,
        secret,
        algorithms=[ALGORITHM],
        audience=purpose.audience,
        issuer=[issuer],
        leeway=LEEWAY_SECONDS,
        # Many sites number their users and tokens, and PyJWT would insist on strings.
        options={
            "require": ["exp", "iss", "aud", *(["sub"] if purpose.names_user else [])],
            "strict_aud": not purpose.names_user,
            "verify_sub": False,
            "verify_jti": False,
        },
    )


def _fault(error: Exception, site: HostSite, signed: str, purpose: Purpose) -> str:
    must_be = _("its “%(claim)s” must be “%(value)s”.")
    match error:
        case jwt.ExpiredSignatureError() if purpose.names_user:
            return _("it has expired. Reload the page.")
        case jwt.ExpiredSignatureError():
            return _("it has expired.")
        case jwt.ImmatureSignatureError():
            return _("it is dated in the future. Check the site's clock.")
        case jwt.MissingRequiredClaimError():
            return _("it has no “%(claim)s”.") % {"claim": error.claim}
        case jwt.InvalidIssuerError():
            return must_be % {"claim": "iss", "value": site.key}
        case jwt.InvalidAudienceError():
            return must_be % {"claim": "aud", "value": purpose.audience}
        case jwt.InvalidAlgorithmError():
            return must_be % {"claim": "alg", "value": ALGORITHM}
    return _unreadable_part(signed)


def _unreadable_part(signed: str) -> str:
    """Says what PyJWT could not read, since it raises one error for a bad time or token."""
    try:
        claims = jwt.decode(signed, options={"verify_signature": False})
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
