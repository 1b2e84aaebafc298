"""What a socket is sent: its messages as text, and the codes with which it is closed."""

from typing import Any

import orjson
from django.utils.functional import Promise

BAD_PASS = 4401
NO_SUCH_TABLE = 4404
SILENT = 4408
BROKEN_TABLE = 4410
OVER_LIMIT = 4429
TRY_LATER = 4503


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message, default=_plain).decode()


def _plain(value: Any) -> object:
    """orjson is much quicker than json, but knows neither named tuples nor lazy translations."""
    return str(value) if isinstance(value, Promise) else tuple(value)
