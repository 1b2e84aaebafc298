from pathlib import Path

import pytest

from tests.rules.cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("rule-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]
