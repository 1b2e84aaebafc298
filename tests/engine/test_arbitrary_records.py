import io
import json
import random

import pytest

from board_arcade.engine.records.reading import BadRecord, as_text, read_document, read_documents
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.records.verifying import verify
from tests.support import junk


def findings(data):
    return list(verify(read_document(as_text(io.BytesIO(data)))))


def test_a_mangled_record_gets_a_message_or_is_still_the_same_match(played):
    chance, record = random.Random(1), played(stop=12)
    whole = json.dumps(record).encode()
    for _ in range(600):
        start = chance.randrange(len(whole))
        piece = chance.choice(
            [chance.randbytes(3), json.dumps(chance.choice(junk.VALUES)).encode()]
        )
        data = whole[:start] + piece + whole[start + chance.choice([0, 1, 5, 5000]) :]
        assert all(
            isinstance(trace(text), dict) for text in read_documents(as_text(io.BytesIO(data)))
        )
        try:
            findings(data)
        except BadRecord:
            continue
        actions = json.loads(data.decode(errors="replace"))["actions"]
        assert [each.lower().split() for each in actions] == [a.split() for a in record["actions"]]


def test_a_record_past_a_limit_is_refused(played, low_limit):
    text = json.dumps({**played(stop=3), "x": "x" * low_limit})
    with pytest.raises(BadRecord, match="limit of 200,000 characters"):
        findings(text.encode())
    problem = "The record is longer than the limit of 200,000 characters."
    assert trace(text) == {"steps": [], "error": {"at": None, "message": problem}}
    with pytest.raises(BadRecord, match="nested"):
        findings(b"[" * 100_000)
