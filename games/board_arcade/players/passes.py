"""A signed pass admits a socket to one table.

Sockets read no cookies, so another site's page cannot connect as the player, and any way of
signing in that works for the host's pages works for sockets too.
"""

from typing import NamedTuple

from django.core import signing

from .identity import Players

SALT = "board_arcade.pass"
# A page whose pass has run out fetches a new one with its cookies.
LIFETIME = 60 * 60


class Pass(NamedTuple):
    code: str
    players: Players
    language: str

    def sign(self) -> str:
        return signing.dumps([self.code, sorted(self.players), self.language], salt=SALT)


def read_pass(signed: object) -> Pass | None:
    if not isinstance(signed, str) or not signed.isascii():
        return None
    try:
        code, players, language = signing.loads(signed, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    return Pass(code, frozenset(players), language)
