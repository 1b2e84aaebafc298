import io
import json

import pytest

from board_arcade.engine.records.reading import as_text, parse, read_document, read_documents

# In UTF-16, one byte of 上 is that of a line feed.
RECORD = {"game": "snakes", "players": 2, "names": ["José", "上田"], "actions": ["roll 1"]}

saved_forms = pytest.mark.parametrize(
    ("encoding", "mark"),
    [(name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")],
)


@saved_forms
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_one_record(encoding, mark, indent):
    text = json.dumps(RECORD, indent=indent, ensure_ascii=False) + "\n"
    data = (mark + text.replace("\n", "\r\n")).encode(encoding)
    assert parse(read_document(as_text(io.BytesIO(data)))) == RECORD
    assert [parse(text) for text in read_documents(as_text(io.BytesIO(data)))] == [RECORD]


class Trickle(io.RawIOBase):
    """A pipe that gives five bytes at a time."""

    def __init__(self, data):
        self.source = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.source.readinto(buffer[:5])


@saved_forms
def test_lines_that_arrive_in_odd_pieces(encoding, mark):
    line = json.dumps(RECORD, ensure_ascii=False)
    data = f"{mark}{line}\r\n\r\n{line}\n{line}".encode(encoding)
    assert [parse(text) for text in read_documents(as_text(Trickle(data)))] == [RECORD] * 3


def test_a_name_saved_in_a_legacy_encoding_does_not_spoil_the_record():
    data = '{"names": ["José"], "players": 2}'.encode("cp1252")
    assert parse(read_document(as_text(io.BytesIO(data)))) == {"names": ["Jos\ufffd"], "players": 2}


def test_an_oversized_input_is_not_read_to_its_end(low_limit):
    stream = io.BytesIO(b"x" * 3 * low_limit)
    text = as_text(stream)
    assert len(read_document(text)) > low_limit
    assert stream.tell() <= low_limit + 64 * 1024


def test_an_oversized_line_is_cut_and_the_next_is_whole(low_limit):
    long, following = read_documents(as_text(io.BytesIO(b"x" * 3 * low_limit + b"\n{}")))
    assert len(long) == low_limit + 1
    assert following == "{}"


@pytest.mark.parametrize("junk", [b"junk\0", b"\xff", b"\xc3(", b"\xff{\0"])
def test_garbage_on_the_first_line_does_not_spoil_the_next(junk):
    _, following = read_documents(as_text(io.BytesIO(junk + b"\n" + json.dumps(RECORD).encode())))
    assert parse(following) == RECORD
