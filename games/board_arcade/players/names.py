"""Players' names: any script, emoji or markup, shown as typed."""

import re
import unicodedata

from board_arcade.engine.rules import Refused

MAX_LENGTH = 40

_LINE_BREAKS = re.compile(r"[\t\n\r\v\f\x85\u2028\u2029]+")
_UNPRINTABLE = {"Cc", "Cs"}
_INVISIBLE = {"Cf", "Zs", "Mn"}
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRO", "LRE", "LRI", "FSI"}


def clean_name(typed: str) -> str:
    """The name to store, which is empty if nothing visible was typed."""
    name = _LINE_BREAKS.sub(" ", typed).strip()
    if len(name) > MAX_LENGTH:
        raise Refused("name_too_long")
    categories = set(map(unicodedata.category, name))
    if categories & _UNPRINTABLE:
        raise Refused("name_unprintable")
    return name if categories - _INVISIBLE else ""


def isolated(name: str) -> str:
    """`name` made safe to put in a sentence, whose order right-to-left text would disturb."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\u2068{name}\u2069"
