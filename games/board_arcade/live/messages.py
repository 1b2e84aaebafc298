"""Turns what a socket is sent into text."""

from typing import Any

import orjson
from django.utils.functional import Promise

# A host's server may limit the size of a message, and daphne does that for what it sends too.
LONGEST_RUN = 15_000


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message, default=_plain).decode()


def _plain(value: Any) -> object:
    """orjson is much quicker than json, but knows neither named tuples nor lazy translations."""
    return str(value) if isinstance(value, Promise) else tuple(value)


def encode_states(states: list[dict[str, Any]]) -> list[str]:
    """As one message, unless that would be a long one."""
    *earlier, latest = states
    if earlier and len(text := encode({**latest, "earlier": earlier})) <= LONGEST_RUN:
        return [text]
    return [encode(state) for state in states]
