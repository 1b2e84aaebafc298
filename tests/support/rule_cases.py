"""Runs rule cases: lines of JSON with a name, a record and what its trace must end in."""

import json

import pytest

from board_arcade.engine.records.replaying import trace


def cases_in(path):
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [pytest.param(case, id=case["name"]) for case in cases]


def outcome(case):
    """What the trace gave, in the shape of the case's `expect`."""
    answer = trace(json.dumps(case["record"]))
    if error := answer["error"]:
        return {"error_at": error["at"]} if "error_at" in case["expect"] else error
    last = answer["steps"][-1] if answer["steps"] else {}
    return {key: last[key] for key in case["expect"] if key in last}
