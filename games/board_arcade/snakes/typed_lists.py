"""Reads a list of snakes and ladders as people type it, or paste it from a spreadsheet.

It refuses whatever could be understood in two ways. docs/operators/admin.md has the forms.
"""

import re
import unicodedata
from collections.abc import Iterator

from django.utils.translation import gettext as _

from board_arcade.engine.contract.rules import BadSetup

from .columns import (
    BOTH_KINDS,
    KIND,
    KINDS,
    LADDER,
    SNAKE,
    Columns,
    UnclearKind,
    Written,
    kind_in,
    kinds_named,
)
from .layouts import Jump

ARROW = re.compile(r"-+>?|=?>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]\ufe0f?")
# Spaces, a table's rules, brackets, bullets and quotes say nothing by themselves.
MARKS = r"""[\s,;:.|"'`\u2018-\u201f()\[\]{}\u2022*]"""
EMPTY = re.compile(rf"(?:{MARKS}|[-=#])*")
SQUARE = r"(\d{1,9})(?:\.00?)?"
LABEL = re.compile(rf"[#* \"]*(?:{BOTH_KINDS}|({KIND})){MARKS}*")
WORD = re.compile(
    rf"""(?:(?:from|del?)\s+)?(?P<start>\d{{1,9}})
        ["']?\s*(?:-|:|(?P<way>up\s|down\s)?to|al?)\s*(?P<end>\d{{1,9}})(?![-:]?\d|\.\d)
    | [(\[]\s*(?P<first>\d{{1,9}})\s*,\s*(?P<second>\d{{1,9}})\s*[)\]]
    | {BOTH_KINDS} | (?P<kind>{KIND})\b | (?:and|y)\b | {MARKS} | ^-\s""",
    re.VERBOSE,
)
# A row of two cells without headings, perhaps with a kind before them, or words after them.
ROW = re.compile(
    rf"""[\s,;|"']*(?:({KIND})[\s,;:|"']+)?{SQUARE}[\s,;|"']+{SQUARE}["' ]*(?:[,;|\t](\D*))?"""
)
REMARK = re.compile(r"\s*#\s|```[a-z]*$")
# It begins with a letter, and has no number that could be a square.
TITLE = re.compile(r"(?!.*(?<!\d)\d{1,3}(?!\d))\W*[^\W\d]")
SPREADSHEET_DATE = re.compile(r"\b(?:[^\W\d]{3,4}\.?-\d{1,4}|\d{1,2}-[^\W\d]{3,4}|\d+/\d+)\b")
QUOTED_LENGTH = 60


class Unreadable(Exception):
    def __init__(self, position: int = 0) -> None:
        self.position = position


def read_jumps(text: str) -> list[Jump]:
    """The pairs of squares in `text`, each as its start and end. Raises `BadSetup`."""
    typed = text.splitlines()
    lines = [_plain(line) for line in typed]
    headings = {n: each for n, each in enumerate(map(Columns.headed_by, lines)) if each}
    jumps: list[Jump] = []
    columns, section = None, ""
    for index, line in enumerate(lines):
        if index in headings:
            columns = headings[index]
        elif label := LABEL.fullmatch(line.strip()):
            section = KINDS.get(label[1], "")
        elif not EMPTY.fullmatch(line) and not REMARK.match(line):
            try:
                found, section = _read_line(line, columns, section)
            except Unreadable as fault:
                is_on_top = index < min(headings, default=0) and not jumps
                if not (is_on_top and _is_title(line)):
                    number, position = index + 1, fault.position
                    raise _refusal(number, typed[index], position, columns, is_on_top) from None
            except UnclearKind:
                words = _("Line %(number)d must call its pair either a snake or a ladder.")
                raise BadSetup(words % {"number": index + 1}) from None
            else:
                jumps += [_of_its_kind(index + 1, each) for each in found]
    if not jumps and "".join(lines).strip():
        raise BadSetup(_("There is no pair of squares here. Write each as 3-22."))
    return jumps


def _plain(text: str) -> str:
    """`text` with one kind of dash, and no capitals, wide digits or invisible marks."""
    simpler = {"Pd": "-", "Cf": ""}
    text = unicodedata.normalize("NFKC", text).lower().replace("\u2212", "-")
    return "".join(simpler.get(unicodedata.category(each), each) for each in text)


def _is_title(line: str) -> bool:
    """Whether a line above the headings can be left out with nothing lost."""
    return bool(TITLE.match(line)) and not (SPREADSHEET_DATE.search(line) or kinds_named(line))


def _read_line(line: str, columns: Columns | None, section: str) -> tuple[list[Written], str]:
    """The line's pairs, and the kind that a label such as "Snakes:" gives to later lines."""
    if columns:
        if (written := columns.read(line)) is None:
            raise Unreadable
        return [written._replace(kind=written.kind or section)], section
    if row := ROW.fullmatch(line):
        label, start, end, note = row.groups("")
        kind = KINDS.get(label) or kind_in(re.split(r' *[",;|\t] *', note.strip())) or section
        return [Written(int(start), int(end), kind)], kind if label.endswith("s") else section
    return _read_list(ARROW.sub("-", line).strip(), section)


def _read_list(line: str, section: str) -> tuple[list[Written], str]:
    found: list[Written] = []
    label = ""
    for word in _words(line):
        if start := word["start"] or word["first"]:
            way = {"up": LADDER, "down": SNAKE}.get((word["way"] or "").strip())
            kind = way or KINDS.get(label, section)
            found.append(Written(int(start), int(word["end"] or word["second"]), kind))
            label = ""
        elif label := word["kind"] or label:
            # "Snakes" goes for all that follow, and "snake" for one.
            section, label = (KINDS[label], "") if label.endswith("s") else (section, label)
        elif re.fullmatch(BOTH_KINDS, word[0]):
            section = ""
    if label and len(found) == 1:
        return [found[0]._replace(kind=KINDS[label])], section
    if label or not found:
        raise Unreadable
    return found, section


def _words(line: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(line):
        if not (word := WORD.match(line, position)):
            raise Unreadable(position)
        yield word
        position = word.end()


def _of_its_kind(number: int, written: Written) -> Jump:
    start, end, kind = written
    if kind == SNAKE and start < end:
        words = _("Line %(number)d has a snake that goes up: %(pair)s. A snake starts at its head.")
    elif kind == LADDER and start > end:
        words = _(
            "Line %(number)d has a ladder that goes down: %(pair)s. A ladder starts at its foot."
        )
    else:
        return start, end
    raise BadSetup(words % {"number": number, "pair": f"{start}-{end}"})


def _refusal(
    number: int, typed: str, position: int, columns: Columns | None, is_on_top: bool
) -> BadSetup:
    # A whole board may be on one line, so this quotes the part near the fault.
    start = max(0, position - QUOTED_LENGTH // 2)
    end = start + QUOTED_LENGTH
    quoted = "…" * bool(start) + typed[start:end].strip() + "…" * bool(typed[end:].strip())
    if columns:
        words = _("Line %(number)d is not one start and one end under their headings: “%(line)s”.")
    else:
        words = _("Line %(number)d is not a list of pairs such as 3-22: “%(line)s”.")
    if SPREADSHEET_DATE.search(quoted):
        advice = _("A spreadsheet may have turned a pair into a date. Format its cells as text.")
    elif is_on_top:
        advice = _("If it is a title, put # and a space before it.")
    elif columns:
        advice = ""
    else:
        advice = _("To paste a table, put a pair in each row, and head its columns From and To.")
    return BadSetup(f"{words % {'number': number, 'line': quoted}} {advice}".strip())
