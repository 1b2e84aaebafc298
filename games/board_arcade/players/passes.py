"""A pass admits a socket to one table, for as long as its origin holds.

Sockets read no cookies, so another site's page cannot connect as the player, and any way of
signing in that works for the host's pages works for sockets too.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from typing import NamedTuple

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from . import sign_outs
from .identity import Players
from .origins import Origin, lapsed

# A page whose pass has run out fetches a new one with its cookies.
LIFETIME = 60 * 60


class Pass(NamedTuple):
    code: str
    players: Players
    language: str
    origin: Origin = Origin()
    issued_at: float = 0
    """Set by `sign`."""

    def sign(self) -> str:
        """The pass as text. It is encrypted, since no script may read its session's key."""
        fields = [self.code, sorted(self.players), self.language, self.origin, time.time()]
        return _cipher().encrypt(json.dumps(fields, separators=(",", ":")).encode()).decode()

    def is_over(self, signed_out: Mapping[str, float], now: float) -> bool:
        signed_out_at = signed_out.get(self.origin.sign_out)
        has_signed_out = signed_out_at is not None and signed_out_at >= self.issued_at
        return has_signed_out or 0 < self.origin.until <= now

    def holds(self) -> bool:
        """Whether it is still good. `live/rights.py` asks the same of many passes at once."""
        return not (self.is_over(sign_outs.recent(), time.time()) or lapsed([self.origin]))


def read_pass(signed: object) -> Pass | None:
    if not isinstance(signed, str) or not signed.isascii():
        return None
    try:
        code, players, language, origin, issued_at = json.loads(_cipher().decrypt(signed, LIFETIME))
    except InvalidToken:
        return None
    return Pass(code, frozenset(players), language, Origin(*origin), issued_at)


def _cipher() -> Fernet:
    key = salted_hmac("board_arcade.pass", "key", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
