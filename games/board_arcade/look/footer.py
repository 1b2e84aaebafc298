"""The footer's links, which are typed one on each line."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from board_arcade.web.links import validate_address

MAIL = "mailto:"
ADDRESS = re.compile(r"/\w|https?://|\S+@\S+\.")


class Link(NamedTuple):
    label: str
    address: str


def validate_links(typed: str) -> None:
    for line in _lines(typed):
        _read(line)


@lru_cache(maxsize=32)
def links_in(typed: str) -> tuple[Link, ...]:
    """Leaves out a line that the admin would refuse, which only a fixture can have stored."""
    links = []
    for line in _lines(typed):
        with suppress(ValidationError):
            links.append(_read(line))
    return tuple(links)


def _lines(typed: str) -> list[str]:
    return [line for line in typed.replace("\ufeff", "").splitlines() if line.strip()]


def _read(line: str) -> Link:
    *words, address = line.replace("|", " ").split() or [""]
    if not (label := " ".join(words).rstrip(" :,;-")):
        problem = _("“%(line)s” needs a label and then an address, as in: Privacy /privacy/")
        raise ValidationError(problem % {"line": line.strip()})
    if any(map(ADDRESS.match, words[1:-1])):
        problem = _("“%(line)s” has more than one address. Put each link on a line of its own.")
        raise ValidationError(problem % {"line": line.strip()})
    with suppress(ValidationError):
        validate_email(mailbox := address.removeprefix(MAIL))
        return Link(label, MAIL + mailbox)
    validate_address(address)
    return Link(label, address)
