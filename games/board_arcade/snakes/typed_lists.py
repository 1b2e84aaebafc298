"""Reads a list of snakes and ladders as people type it, or paste it from a spreadsheet."""

import re
import unicodedata

from django.utils.translation import gettext as _

from board_arcade.engine.contract.rules import BadSetup

from .layouts import Jump

JOINER = re.compile(r"-+>?|=?>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]")
JOINING_WORD = re.compile(r"(?<=\d) *(?:(?:up |down )?to|al?) *(?=\d)")
LABELS = re.compile(r"\b(?:snakes?|ladders?|from|to|and|serpientes?|escaleras?|del?|al?|y)\b")
PUNCTUATION = re.compile(r"""[,;:|"'`\u2018-\u201f()\[\]{}\u2022*\ufe0f]|\.0+\b|\.(?!\d)|^ *- """)
PAIR = re.compile(r"(?<!\d)(\d{1,9})(?:\s*-\s*|\s+)(\d{1,9})(?!\d)")
# No cell of a heading begins with a number, or holds two.
NO_HEADING = re.compile(r"(?:^|[,;\t])\W*\d|\d[^\d,;\t]+\d")
RANGE_IN_HEADING = re.compile(r"\b(from|to|start|end|square) *\(1-100\)")
# A line that starts with "#", or a cell without digits after a spreadsheet's two columns.
REMARK = re.compile(r'^\s*#\s.*|^([ "]*\d+[ "]*[,;\t][ "]*\d+[ "]*)[,;\t]\D*$')
ENDS_FIRST = re.compile(
    r"\W*(?:to|end|hasta|fin|destino)(?: square)?\W+"
    r"(?:from|start|desde|inicio|origen)(?: square)?\W*"
)
QUOTED_LENGTH = 60


def read_jumps(text: str) -> list[Jump]:
    """The pairs of squares in `text`. Raises `BadSetup` for any other line but a heading."""
    jumps: list[Jump] = []
    is_reversed = False
    for number, typed in enumerate(text.splitlines(), 1):
        line = JOINER.sub("-", JOINING_WORD.sub("-", REMARK.sub(r"\1", _plain(typed))))
        line = RANGE_IN_HEADING.sub(r"\1", line)
        bare = LABELS.sub(" ", PUNCTUATION.sub(" ", line))
        is_reversed |= bool(ENDS_FIRST.fullmatch(line))
        if not PAIR.sub("", bare).strip():
            pairs = [(int(first), int(second)) for first, second in PAIR.findall(bare)]
            jumps += [(b, a) if is_reversed else (a, b) for a, b in pairs]
        elif jumps or NO_HEADING.search(line):
            raise BadSetup(
                _("Line %(number)d is not a list of pairs such as 3-22: “%(line)s”.")
                % {"number": number, "line": _around_fault(typed, bare)}
            )
    if not jumps and _plain(text).strip():
        raise BadSetup(_("There is no pair of squares here. Write each as 3-22."))
    return jumps


def _plain(text: str) -> str:
    """`text` with one kind of dash, and no capitals, wide digits or invisible marks."""
    simpler = {"Pd": "-", "Cf": ""}
    text = unicodedata.normalize("NFKC", text).lower().replace("\u2212", "-")
    return "".join(simpler.get(unicodedata.category(each), each) for each in text)


def _around_fault(typed: str, bare: str) -> str:
    """The part of a line near its fault, since a whole board may be on one line."""
    unread = PAIR.sub(lambda pair: " " * len(pair[0]), bare)
    start = max(0, len(unread) - len(unread.lstrip()) - QUOTED_LENGTH // 2)
    end = start + QUOTED_LENGTH
    return "…" * bool(start) + typed[start:end].strip() + "…" * bool(typed[end:].strip())
