"""Reads a list of snakes and ladders as people type it, or paste it from a spreadsheet."""

import re
import unicodedata

from django.utils.translation import gettext as _

from board_arcade.engine.contract.rules import BadSetup

from .layouts import Jump

# Hyphens, dashes of every width, the minus sign and arrows.
JOINER = re.compile(r"[-\u2010-\u2015\u2212]+>?|=?>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]")
JOINING_WORD = re.compile(r"(?<=\d) *(?:to|a) *(?=\d)")
LABELS = re.compile(r"\b(?:snakes?|ladders?|from|to|and|serpientes?|escaleras?|de|a|y)\b")
PUNCTUATION = re.compile(r"""[,;:|"'`\u2018-\u201f()\[\]{}\u2022*\ufe0f]|\.0+\b|\.(?!\d)|^ *- """)
PAIR = re.compile(r"(?<!\d)(\d{1,9})(?:\s*-\s*|\s+)(\d{1,9})(?!\d)")
CELL_WITH_NUMBER = re.compile(r"(?:^|[,;\t])\W*\d|\d\s*-\s*\d")
# A line that starts with "#", or a cell without digits after a spreadsheet's two columns.
REMARK = re.compile(r'^\s*#\s.*|^([ "]*\d+[ "]*[,;\t][ "]*\d+[ "]*)[,;\t]\D*$')
ENDS_FIRST = re.compile(r"\W*(?:to|end|hasta|fin)\W+(?:from|start|desde|inicio)\W*")
QUOTED_LENGTH = 60


def read_jumps(text: str) -> list[Jump]:
    """Raises `BadSetup` for a line that is neither a heading nor pairs of squares."""
    jumps: list[Jump] = []
    is_reversed = False
    for number, typed in enumerate(text.splitlines(), 1):
        line = JOINER.sub("-", JOINING_WORD.sub("-", REMARK.sub(r"\1", _plain(typed))))
        bare = LABELS.sub(" ", PUNCTUATION.sub(" ", line))
        is_reversed |= bool(ENDS_FIRST.fullmatch(line))
        if not PAIR.sub("", bare).strip():
            pairs = [(int(first), int(second)) for first, second in PAIR.findall(bare)]
            jumps += [(b, a) if is_reversed else (a, b) for a, b in pairs]
        elif jumps or CELL_WITH_NUMBER.search(line):
            raise BadSetup(
                _("Line %(number)d is not a list of pairs such as 3-22: “%(line)s”.")
                % {"number": number, "line": _around_fault(typed, bare)}
            )
    if not jumps and _plain(text).strip():
        raise BadSetup(_("There is no pair of squares here. Write each as 3-22."))
    return jumps


def _plain(text: str) -> str:
    """Without capitals, wide digits or invisible marks, such as a byte order mark."""
    visible = (each for each in text if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).lower()


def _around_fault(typed: str, bare: str) -> str:
    """A whole board may be on one line, so only the part near the fault is quoted."""
    unread = PAIR.sub(lambda pair: " " * len(pair[0]), bare)
    start = max(0, len(unread) - len(unread.lstrip()) - QUOTED_LENGTH // 2)
    end = start + QUOTED_LENGTH
    return "…" * bool(start) + typed[start:end].strip() + "…" * bool(typed[end:].strip())
