"""Turns bytes into the texts of records, however an editor or a shell saved them."""

import codecs
import json
from collections.abc import Iterator
from io import BufferedIOBase

from .reading import MAX_CHARACTERS, BadRecord, parse

CHUNK = 64 * 1024
BOM = "\ufeff"


def read_document(stream: BufferedIOBase) -> str:
    """The whole input, or just enough of it to show that it is too long."""
    text = ""
    for piece in _decode(stream):
        text += piece
        if len(text) > MAX_CHARACTERS:
            break
    return text


def read_documents(stream: BufferedIOBase) -> Iterator[str]:
    """Each line that is not blank, or all of a file that holds one indented record."""
    if stream.seekable():
        position = stream.tell()
        try:
            parse(whole := read_document(stream))
        except BadRecord:
            stream.seek(position)
        else:
            yield whole
            return
    for line in _lines(stream):
        if len(line) > MAX_CHARACTERS or line.replace(BOM, "").strip():
            yield line


def _lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it ends. One that grows too long is given at once, and cut there."""
    line, skipping = "", False
    for piece in _decode(stream):
        for index, part in enumerate(piece.split("\n")):
            if index:
                yield line
                line, skipping = "", False
            if not skipping:
                line += part
            if len(line) > MAX_CHARACTERS:
                yield line
                line, skipping = "", True
    yield line


def _decode(stream: BufferedIOBase) -> Iterator[str]:
    # Neither read waits for more than a line, so a caller may wait for each answer.
    chunk = stream.readline(CHUNK)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk[:2]))(errors="replace")
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read1(CHUNK)
    yield decoder.decode(b"", final=True)
