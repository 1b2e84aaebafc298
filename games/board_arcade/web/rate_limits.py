"""What an address, a user or a registered site may do in an hour. See docs/operators/limits.md."""

import re
import time
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any

from django.db import models
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from board_arcade.conf import settings
from board_arcade.database import PrimaryModel
from board_arcade.engine.contract.rules import Refused

WRONG_CODES_PER_HOUR = 200
NEWCOMERS_PER_HOUR = 20
REVIEWS_PER_HOUR = 120
CHALLENGES_PER_HOUR = 20

HOUR = 60 * 60
# All requests whose address may be forged are counted together, under this one.
UNCERTAIN = "uncertain"


class HourlyCount(PrimaryModel):
    """How often one address has done one rate-limited thing in one clock hour."""

    key = models.CharField(primary_key=True, max_length=32)
    hour = models.IntegerField()
    uses = models.IntegerField(default=1)

    class Meta:
        default_permissions = ()


def address_of(request: HttpRequest) -> str:
    """The visitor's address. Only what our own proxies added to X-Forwarded-For is believed."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops: list[str] = [
        _without_port(hop.strip())
        for hop in (*forwarded, request.META.get("REMOTE_ADDR") or "unix")
    ]
    nearest_first = [hop for hop in reversed(hops) if hop]
    if settings.PROXIES is None:
        address = _default_address(request, nearest_first)
    else:
        address = nearest_first[: settings.PROXIES + 1][-1]
    return _subscriber(address)


def peer_of(request: HttpRequest) -> str:
    """The connection's own address, for a site that has no proxy."""
    return _subscriber(request.META.get("REMOTE_ADDR") or "unix")


def _subscriber(address: str) -> str:
    with suppress(ValueError):
        parsed = ip_address(address)
        if parsed.version == 6:
            # One subscriber holds a whole /64.
            return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


def _default_address(request: HttpRequest, nearest_first: list[str]) -> str:
    """The visitor's address when `PROXIES` is not set."""
    # With --proxy-headers, daphne and uvicorn may put the header's first entry in REMOTE_ADDR.
    with_peer = _nearest_public(nearest_first)
    without_peer = _nearest_public(nearest_first[1:] or nearest_first)
    # They then report port 0, which no real connection has.
    if request.META.get("REMOTE_PORT") == 0:
        return without_peer
    return UNCERTAIN if with_peer != without_peer and _peer_may_be_copied(request) else with_peer


def _peer_may_be_copied(request: HttpRequest) -> bool:
    """Whether the server may have taken REMOTE_ADDR from a header."""
    # If the headers name a port too, a copy looks just like a direct visitor who forges them.
    peer = request.META.get("REMOTE_ADDR", "")
    first = request.headers.get("X-Forwarded-For", "").partition(",")[0].strip()
    may_name_port = first != peer or "X-Forwarded-Port" in request.headers
    # daphne and Django decode anything but ASCII differently, so that cannot be compared.
    return may_name_port and (peer in first or not first.isascii())


def _nearest_public(nearest_first: list[str]) -> str:
    return next((hop for hop in nearest_first if not _is_internal(hop)), nearest_first[-1])


def _without_port(hop: str) -> str:
    """Drops the port that some proxies add, which changes with every connection."""
    found = re.fullmatch(r"([\d.]+):\d+|\[(.+)\](?::\d+)?", hop)
    return found[1] or found[2] if found else hop


def _is_internal(hop: str) -> bool:
    try:
        return ip_address(hop).is_private
    except ValueError:
        return hop == "unix"


def _row(who: str, what: str) -> dict[str, Any]:
    hour = int(time.time() // HOUR)
    # Addresses are personal data, so only a keyed hash is stored.
    key = salted_hmac("board_arcade.limits", f"{hour} {what} {who}", algorithm="sha256")
    return {"key": key.hexdigest()[:32], "hour": hour}


def _used(who: str, what: str) -> int:
    return sum(HourlyCount.objects.filter(**_row(who, what)).values_list("uses", flat=True))


def _use(who: str, what: str) -> None:
    row = _row(who, what)
    if not HourlyCount.objects.filter(**row).update(uses=models.F("uses") + 1):
        HourlyCount.objects.get_or_create(**row)
        HourlyCount.objects.filter(hour__lt=row["hour"]).delete()


def _spend(who: str, what: str, limit: int, refusal: str) -> None:
    if _used(who, what) >= limit:
        raise Refused(refusal)
    _use(who, what)


def count_new_table(request: HttpRequest) -> None:
    _spend(address_of(request), "tables", settings.TABLES_PER_HOUR, "too_many_new_tables")


def count_sites_table(key: str) -> None:
    _spend(key, "tables of site", settings.TABLES_PER_HOUR, "too_many_new_tables")


def count_newcomer(request: HttpRequest, table: int) -> None:
    _spend(address_of(request), f"joins {table}", NEWCOMERS_PER_HOUR, "too_many_joins")


def count_review(request: HttpRequest) -> None:
    _spend(address_of(request), "reviews", REVIEWS_PER_HOUR, "too_many_reviews")


def count_challenge(user: str) -> None:
    _spend(user, "challenges", CHALLENGES_PER_HOUR, "too_many_challenges")


def count_wrong_code(request: HttpRequest) -> None:
    _use(address_of(request), "codes")


def has_guessed_too_often(request: HttpRequest) -> bool:
    return _used(address_of(request), "codes") >= WRONG_CODES_PER_HOUR
