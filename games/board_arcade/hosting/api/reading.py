"""Reads a request's JSON and query into the arguments of the host's interface."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from board_arcade.players.accounts import LONGEST_SUBJECT, Account, read_subject
from board_arcade.players.hooks import fitted
from board_arcade.players.sites import HostSite

from ..arguments import BadArgument
from ..opening import Bot, Invited


def body(request: HttpRequest, required: Collection[str], optional: Collection[str] = ()) -> Any:
    try:
        data = json.loads(request.body)
    except (ValueError, RecursionError) as error:
        raise BadArgument(f"The body is not JSON: {error}") from None
    return _fields("The body", data, required, optional)


def _fields(
    where: str, data: object, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise BadArgument(f"{where} must be a JSON object.")
    for name in data.keys() - {*required, *optional}:
        raise BadArgument(f"{where} cannot have the field {name!r}.")
    for name in {*required} - data.keys():
        raise BadArgument(f"{where} needs the field {name!r}.")
    return data


def account(where: str, site: HostSite, value: object) -> Account:
    if (subject := read_subject(value)) is None:
        raise BadArgument(
            f"{where}: it must be the user's id, in at most {LONGEST_SUBJECT} printable characters."
        )
    return Account(site.key, subject)


def seats(site: HostSite, value: object) -> list[Invited | Bot]:
    if not isinstance(value, list):
        raise BadArgument("seats: it must be a list.")
    return [_seat(f"seats[{number}]", site, seat) for number, seat in enumerate(value)]


def _seat(where: str, site: HostSite, seat: object) -> Invited | Bot:
    if isinstance(seat, dict) and "bot" in seat:
        return Bot(_fields(where, seat, ["bot"])["bot"])
    fields = _fields(where, seat, ["user"], ["name"])
    if not isinstance(name := fields.get("name", ""), str):
        raise BadArgument(f"{where}.name: it must be text.")
    return Invited(account(f"{where}.user", site, fields["user"]), fitted(name))


def moment(where: str, value: object) -> datetime | None:
    if value is None:
        return None
    with suppress(ValueError):
        if isinstance(value, str) and (parsed := datetime.fromisoformat(value.upper())).tzinfo:
            return parsed
    raise BadArgument(f"{where}: write a time with its zone, such as 2030-05-17T18:00:00Z.")


def number(request: HttpRequest, name: str, default: int, allowed: range) -> int:
    text = request.GET.get(name, str(default)).strip()
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) not in allowed:
        raise BadArgument(f"{name}: it must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(text)
