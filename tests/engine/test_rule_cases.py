from pathlib import Path

import pytest

from tests.support.rule_cases import cases_in, outcome


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("rule-cases.jsonl")))
def test_case(case):
    assert outcome(case) == case["expect"]
