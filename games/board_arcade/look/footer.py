"""The footer's links, which are typed one on each line."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from board_arcade.web.links import validate_address

MAIL = "mailto:"
ADDRESS = re.compile(r"(?<!\w)/\w|https?://|\w@[\w-]+\.\w")
MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\(((?:[^\s()]|\([^\s()]*\))+)\)")
# The arrows, dashes and bullets that people put before or after a label.
MARKS = r"(?:[-=]>|[-\s:,;*\xb7\u2010-\u2015\u2022\u2023\u2192\u2212\u25aa\u25cf\u25e6])+"
OUTER_MARKS = re.compile(f"^{MARKS}|{MARKS}$")


class Link(NamedTuple):
    label: str
    address: str


def validate_links(typed: str) -> None:
    for line in _lines(typed):
        _read(line)


@lru_cache(maxsize=32)
def links_in(typed: str) -> tuple[Link, ...]:
    """Leaves out a line that the admin would refuse, which a host's own code may have stored."""
    links = []
    for line in _lines(typed):
        with suppress(ValidationError):
            links.append(_read(line))
    return tuple(links)


def _lines(typed: str) -> list[str]:
    return [line for line in typed.replace("\ufeff", "").splitlines() if _visible(line).strip()]


def _without_punctuation(word: str) -> str:
    bare = word.rstrip(",;.")
    # A full stop can belong to a path, as in /wiki/Acme_Inc.
    ends_in_path = "/" in bare and not bare.endswith("/")
    return word.rstrip(",;") if ends_in_path else bare


def _visible(text: str) -> str:
    """Without the characters of no width that come along with a paste."""
    return "".join(each for each in text if unicodedata.category(each) != "Cf")


def _read(line: str) -> Link:
    words = MARKDOWN_LINK.sub(r"\1 \2 ", line).replace("|", " ").split()
    address = ""
    while words and not address:
        address = _without_punctuation(_visible(words.pop()))
    if not (label := OUTER_MARKS.sub("", " ".join(filter(_visible, words)))):
        problem = _("“%(line)s” needs a label and then an address, as in: Privacy /privacy/")
        raise ValidationError(problem % {"line": line.strip()})
    # A label may spell out its own address.
    if any(ADDRESS.search(word) for word in label.split() if word != address.removeprefix(MAIL)):
        problem = _("“%(line)s” has more than one address. Put each link on a line of its own.")
        raise ValidationError(problem % {"line": line.strip()})
    with suppress(ValidationError):
        validate_email(mailbox := address.removeprefix(MAIL))
        return Link(label, MAIL + mailbox)
    validate_address(address)
    return Link(label, address)
