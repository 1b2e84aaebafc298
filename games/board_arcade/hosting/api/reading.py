"""Reads a request's JSON and query into the arguments of the host's interface."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from board_arcade.players.accounts import LONGEST_SUBJECT, Account, read_subject
from board_arcade.players.hooks import fitted
from board_arcade.players.sites import HostSite

from ..arguments import BadArgument
from ..opening import Bot, Invited, Terms

Kinds = Mapping[str, type]
"""The type of each field of a JSON object."""

KIND_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a JSON object",
}


def body(request: HttpRequest, required: Kinds, optional: Kinds) -> dict[str, Any]:
    try:
        data = json.loads(request.body)
    except (ValueError, RecursionError) as error:
        raise BadArgument(f"The body is not JSON in UTF-8: {error}") from None
    if not isinstance(data, dict):
        raise BadArgument("The body must be a JSON object.")
    return _fields("", data, required, optional)


def _fields(path: str, data: dict[str, Any], required: Kinds, optional: Kinds) -> dict[str, Any]:
    kinds, given = {**required, **optional}, _without_nulls(data)
    for name, value in given.items():
        if name not in kinds:
            raise BadArgument(f"{path}{name}: there is no such field. Use {', '.join(kinds)}.")
        if not isinstance(value, kinds[name]):
            raise BadArgument(f"{path}{name}: it must be {KIND_NAMES[kinds[name]]}.")
    for name in required:
        if name not in given:
            raise BadArgument(f"{path}{name}: it is required.")
    return given


def _without_nulls(data: dict[str, Any]) -> dict[str, Any]:
    """Many libraries write null for a field that has no value, so that counts as left out."""
    return {name: value for name, value in data.items() if value is not None}


def query(request: HttpRequest, *names: str) -> dict[str, str]:
    for name in request.GET:
        if name not in names:
            raise BadArgument(f"{name}: there is no such query parameter.")
        if len(request.GET.getlist(name)) > 1:
            raise BadArgument(f"{name}: give it only once.")
    return {name: request.GET.getlist(name)[0] for name in request.GET}


def account(where: str, site: HostSite, value: object) -> Account:
    if (subject := read_subject(value)) is None:
        raise BadArgument(
            f"{where}: it must be the user's id, in at most {LONGEST_SUBJECT} printable characters."
        )
    return Account(site.key, subject)


def seats(site: HostSite, values: list[object]) -> list[Invited | Bot]:
    return [_seat(f"seats[{number}]", site, seat) for number, seat in enumerate(values)]


def _seat(where: str, site: HostSite, seat: object) -> Invited | Bot:
    if not isinstance(seat, dict):
        raise BadArgument(f"{where}: it must be a JSON object with “user” or “bot”.")
    if seat.get("bot") is not None:
        return Bot(_fields(f"{where}.", seat, {"bot": str}, {})["bot"])
    fields = _fields(f"{where}.", seat, {"user": object}, {"name": str})
    return Invited(account(f"{where}.user", site, fields["user"]), fitted(fields.get("name")))


def terms(site: HostSite, asked: dict[str, Any]) -> Terms:
    inviter = asked.get("invited_by")
    return Terms(
        options=_options(asked.get("options", {})),
        starts_by=_moment("starts_by", asked.get("starts_by")),
        invited_by=None if inviter is None else account("invited_by", site, inviter),
        **{name: asked[name] for name in ("reference", "rated", "clock", "days") if name in asked},
    )


def _options(values: dict[str, Any]) -> dict[str, str | bool]:
    given = _without_nulls(values)
    for name, value in given.items():
        if not isinstance(value, str | bool):
            raise BadArgument(f"options.{name}: it must be text, true or false.")
    return given


def _moment(where: str, text: str | None) -> datetime | None:
    if text is None:
        return None
    with suppress(ValueError):
        if (parsed := datetime.fromisoformat(text.upper())).tzinfo:
            return parsed
    raise BadArgument(f"{where}: write a time with its zone, such as 2030-05-17T18:00:00Z.")


def number(asked: Mapping[str, str], name: str, default: int, allowed: range) -> int:
    text = asked.get(name, str(default)).strip()
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) not in allowed:
        raise BadArgument(f"{name}: it must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(text)
