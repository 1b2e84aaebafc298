"""Runs the tests of bad input for longer. Each database refuses values that the other takes."""

import os
import subprocess
import sys

import pytest

from tests.support.servers import ROOT

FILES = [
    "tests/catalog/test_loading.py",
    "tests/hosting/test_api_junk.py",
    "tests/site/accounts/test_signing_up.py",
    "tests/site/test_sign_ins.py",
    "tests/tables/test_arbitrary_input.py",
    "tests/web/test_arbitrary_requests.py",
]


@pytest.mark.parametrize("vendor", ["postgresql", "sqlite"])
def test_a_longer_search_finds_no_error(postgres, vendor):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *FILES]
    env.update(DATABASE_URL=postgres.url if vendor == "postgresql" else "", ARCADE_TESTS_ROUNDS="8")
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
