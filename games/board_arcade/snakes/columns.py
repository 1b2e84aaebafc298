"""Reads the rows of a pasted table by its headings. Lines arrive in lower case."""

import csv
import re
from typing import NamedTuple, Self

SNAKE, LADDER = "snake", "ladder"
KINDS = {
    **dict.fromkeys(["snakes", "snake", "serpientes", "serpiente"], SNAKE),
    **dict.fromkeys(["ladders", "ladder", "escaleras", "escalera"], LADDER),
}
KIND = "|".join(KINDS)
BOTH_KINDS = rf"(?:{KIND})\s(?:and|y|&)\s(?:{KIND})"
# "Snakes and Ladders" is the game's name, and says nothing about a pair.
KIND_IN_TEXT = re.compile(rf"{BOTH_KINDS}|(?<![a-z])({KIND})(?![a-z])")
KIND_HEADINGS = {"type", "kind", "tipo"}
INITIALS = {"s": SNAKE, "l": LADDER, "e": LADDER}
STARTS = {"from", "start", "desde", "de", "inicio", "origen"}
ENDS = {"to", "end", "hasta", "a", "fin", "final", "destino"}
# The headings of a column that numbers the rows.
COUNTERS = {"", "n", "no", "id", "number", "número"}
# A row of sums could pass for a pair.
TOTAL = re.compile(r"\W*(?:grand |sub)?(?:totals?|totales|sum|suma)\W*")
DELIMITERS = "\t;,| "
IDLE_WORDS = re.compile(r"square|casilla(?: de\b)?|\(1-100\)|[\W_]")
JOINER = re.compile(r"\s*[-=>\u2192]+\s*|\s+")
SQUARE = re.compile(r"'?(\d{1,9})(?:[.,]00?)?")
SQUARES_ONLY = re.compile(r"\W*\d[\d\W]*")
PAIR = re.compile(r"(?<![\d-])(\d{1,3}) ?(?:[-=>\u2192]+|to) ?(\d{1,3})(?![\d-])")
WORD = re.compile(r"[^\W\d_]+")


class UnclearKind(Exception):
    """A row seems to say whether it is a snake or a ladder, and we cannot tell which."""


class Written(NamedTuple):
    start: int
    end: int
    kind: str
    """What the text calls it, if anything."""


class Columns(NamedTuple):
    delimiter: str
    names: list[str]
    start: int
    end: int

    @classmethod
    def headed_by(cls, line: str) -> Self | None:
        """The columns that `line` names, if one of them is the start and one the end."""
        for delimiter in DELIMITERS:
            cells = _cells(line.strip("# ") if delimiter == " " else line, delimiter)
            names = [IDLE_WORDS.sub("", cell) for cell in cells]
            starts = [n for n, name in enumerate(names) if name in STARTS]
            ends = [n for n, name in enumerate(names) if name in ENDS]
            # Words that only spaces part may be a sentence, unless they are just these two.
            is_sentence = delimiter == " " and len(names) > 2
            if len(starts) == len(ends) == 1 and not is_sentence and not _has_squares(cells):
                return cls(delimiter, names, starts[0], ends[0])
        return None

    def read(self, line: str) -> Written | None:
        """None if the row lacks a square, or has one in another column, where it would be lost."""
        cells = dict(enumerate(_cells(line, self.delimiter)))
        if len(cells) == 1 and self.start < self.end:
            # A pair such as 3-22 means the same with these headings as without them.
            cells = dict(zip((self.start, self.end), JOINER.split(line.strip(), 1), strict=False))
        start, end = (SQUARE.fullmatch(cells.pop(n, "")) for n in (self.start, self.end))
        counters = [n for n, name in enumerate(self.names) if name in COUNTERS]
        if counters and counters[0] < min(self.start, self.end):
            cells.pop(counters[0], None)
        others = [*cells.values()]
        if not (start and end) or _has_squares(others) or any(map(TOTAL.fullmatch, others)):
            return None
        if any(pair != (start[1], end[1]) for cell in others for pair in PAIR.findall(cell)):
            return None
        return Written(int(start[1]), int(end[1]), self._kind(cells))

    def _kind(self, cells: dict[int, str]) -> str:
        """A column such as Type has the last word, and then a label such as "big snake"."""
        for number, name in enumerate(self.names):
            if name in KIND_HEADINGS and (cell := cells.get(number)):
                if kind := INITIALS.get(cell) or kind_in([cell]):
                    return kind
                raise UnclearKind
        # A longer note may speak of another snake or ladder.
        return kind_in([cell for cell in cells.values() if len(WORD.findall(cell)) <= 2])


def kinds_named(text: str) -> set[str]:
    return {KINDS[word] for word in KIND_IN_TEXT.findall(text) if word}


def kind_in(cells: list[str]) -> str:
    """What these cells call a pair, if anything. A cell with only that word outweighs a note."""
    kinds = {KINDS[cell] for cell in cells if cell in KINDS} or kinds_named(",".join(cells))
    if len(kinds) > 1:
        raise UnclearKind
    return next(iter(kinds), "")


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return JOINER.split(line.strip())
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]


def _has_squares(cells: list[str]) -> bool:
    return any(map(SQUARES_ONLY.fullmatch, cells))
