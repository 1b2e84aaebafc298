"""Runs this folder's `node --test` files, so that one command runs every test."""

import re
import shutil
import subprocess

import pytest

from tests.support.servers import ROOT


@pytest.mark.skipif(
    not (shutil.which("npm") and (ROOT / "node_modules/happy-dom").exists()),
    reason="The script's tests need Node.js 20 or later, and `npm install`.",
)
def test_the_script():
    done = subprocess.run(["npm", "test"], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r" pass [1-9]", done.stdout), "Node found no tests."
