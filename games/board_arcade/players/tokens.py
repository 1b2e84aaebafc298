"""Stands in for cookies inside another site's frame, where the browser sends none."""

from typing import NamedTuple

from django.core import signing
from django.dispatch import Signal

SALT = "board_arcade.token"
GUEST_SECONDS = 365 * 24 * 60 * 60
VOUCHED_SECONDS = 12 * 60 * 60

token_presented = Signal()
"""Internal. Sent with `token`, so that whoever issued it can raise `BadToken`."""


class BadToken(Exception):
    pass


class Token(NamedTuple):
    site: str
    """The key of the registered site that frames the game."""
    guest: str
    """A player id, whose row is made only when it first takes a seat."""
    subject: str = ""
    """The site's own id for the user that it vouched for."""
    name: str = ""
    seal: str = ""
    """Tells which of the site's secrets vouched."""

    def sign(self) -> str:
        return signing.dumps(self, salt=SALT)


def read_token(signed: str) -> Token:
    try:
        token = Token(*signing.loads(signed, salt=SALT, max_age=GUEST_SECONDS))
        if token.subject:
            signing.loads(signed, salt=SALT, max_age=VOUCHED_SECONDS)
    except (signing.BadSignature, UnicodeError) as error:
        raise BadToken from error
    return token
