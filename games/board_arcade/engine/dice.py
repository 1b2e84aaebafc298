"""Dice and deals that anyone can recompute once the match's secret is revealed.

See docs/game-authors/records.md.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence

SCHEME = "arcade-dice-v1"
SECRET_BYTES = 32
SEED = re.compile(r"[0-9a-f]{32}|")
# The largest multiple of six that fits in a byte. Higher bytes would favour the low faces.
UNBIASED_BELOW = 252


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def commitment(secret: bytes, match: str) -> str:
    return hashlib.sha256(f"{SCHEME}|commit|{match}|{secret.hex()}".encode()).hexdigest()


def face(secret: bytes, match: str, seeds: Sequence[str], seat: int, number: int) -> int:
    """The face of `seat`'s roll `number`, counted from 0."""
    prefix = f"{SCHEME}|roll|{match}|{','.join(seeds)}|{seat}|{number}|"
    block = 0
    while True:
        for byte in hmac.digest(secret, f"{prefix}{block}".encode(), "sha256"):
            if byte < UNBIASED_BELOW:
                return byte % 6 + 1
        block += 1


def shuffled(
    secret: bytes, match: str, seeds: Sequence[str], number: int, cards: Iterable[str]
) -> tuple[str, ...]:
    """The order of the cards in deal `number`, counted from 0, whatever order they come in."""
    prefix = f"{SCHEME}|deal|{match}|{','.join(seeds)}|{number}|"
    lots = [
        (hmac.digest(secret, f"{prefix}{index}".encode(), "sha256"), card)
        for index, card in enumerate(sorted(cards))
    ]
    return tuple(card for _, card in sorted(lots))
