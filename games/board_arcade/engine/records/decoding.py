"""Turns bytes into the texts of records, however an editor or a shell saved them."""

import io
import json
from collections.abc import Iterator
from typing import Any, TextIO

from .reading import MAX_CHARACTERS, BadRecord, parse

BOM = "\ufeff"


def as_text(stream: Any) -> io.TextIOWrapper:
    """A binary stream as text, in UTF-8 or UTF-16."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(2)[:2]), "replace", "\n")


def read_document(text: TextIO) -> str:
    """The whole input, or just enough of it to show that it is too long."""
    return text.read(MAX_CHARACTERS + 1)


def read_documents(text: TextIO) -> Iterator[str]:
    """Each line that is not blank, or all of a file that holds one indented record."""
    if text.seekable():
        position = text.tell()
        try:
            parse(whole := read_document(text))
        except BadRecord:
            text.seek(position)
        else:
            yield whole
            return
    while line := text.readline(MAX_CHARACTERS + 1):
        if len(line) > MAX_CHARACTERS or line.replace(BOM, "").strip():
            yield line.removesuffix("\n")
        # A line that is too long has been cut, and the rest of it is no new line.
        while len(line) > MAX_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MAX_CHARACTERS + 1)
