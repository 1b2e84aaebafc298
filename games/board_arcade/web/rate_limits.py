"""Limits set well above real play. docs/limits.md lists them."""

import re
import time
from contextlib import suppress
from ipaddress import ip_address, ip_network

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from board_arcade.conf import settings
from board_arcade.engine.rules import Refused
from board_arcade.players.identity import players_of
from board_arcade.storage.models import Counter
from board_arcade.storage.queries import unfinished_tables

OPEN_TABLES_PER_PLAYER = 100
WRONG_CODES_PER_HOUR = 200

HOUR = 60 * 60
PREFIX = "limit"


def address_of(request: HttpRequest) -> str:
    """The visitor's address. Only what our own proxies added to X-Forwarded-For is believed."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops: list[str] = [
        _without_port(hop.strip())
        for hop in (*forwarded, request.META.get("REMOTE_ADDR") or "unix")
    ]
    nearest_first = [hop for hop in reversed(hops) if hop]
    if settings.PROXIES is None:
        address = next((hop for hop in nearest_first if not _is_internal(hop)), nearest_first[-1])
    else:
        address = nearest_first[: settings.PROXIES + 1][-1]
    with suppress(ValueError):
        parsed = ip_address(address)
        if parsed.version == 6:
            # One subscriber holds a whole /64.
            return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


def _without_port(hop: str) -> str:
    """Some proxies add the visitor's port, which changes with every connection."""
    found = re.fullmatch(r"([\d.]+):\d+|\[(.+)\](?::\d+)?", hop)
    return found[1] or found[2] if found else hop


def _is_internal(hop: str) -> bool:
    try:
        return ip_address(hop).is_private
    except ValueError:
        return hop == "unix"


def _this_hour() -> str:
    return f"{PREFIX}{int(time.time() // HOUR)}"


def _counter(request: HttpRequest, what: str) -> str:
    # Addresses are personal data, so only a keyed hash is stored.
    digest = salted_hmac("board_arcade.limits", f"{what} {address_of(request)}", algorithm="sha256")
    return _this_hour() + digest.hexdigest()[:16]


def _used(request: HttpRequest, what: str) -> int:
    counter = Counter.objects.filter(name=_counter(request, what)).first()
    return counter.value if counter else 0


def _use(request: HttpRequest, what: str) -> None:
    if Counter.advance(_counter(request, what)) == 1:
        limits = Counter.objects.filter(name__startswith=PREFIX)
        limits.exclude(name__startswith=_this_hour()).delete()


def count_new_table(request: HttpRequest) -> None:
    if _used(request, "tables") >= settings.TABLES_PER_HOUR:
        raise Refused("too_many_new_tables")
    _use(request, "tables")


def require_room_for_a_table(request: HttpRequest) -> None:
    if unfinished_tables(players_of(request)).count() >= OPEN_TABLES_PER_PLAYER:
        raise Refused("too_many_open_tables")


def count_wrong_code(request: HttpRequest) -> None:
    _use(request, "codes")


def has_guessed_too_often(request: HttpRequest) -> bool:
    return _used(request, "codes") >= WRONG_CODES_PER_HOUR
