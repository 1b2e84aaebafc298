"""Runs this folder's `node --test` files, so that one command runs every test."""

import re
import subprocess

from tests.support.node import needs_node
from tests.support.servers import ROOT


@needs_node
def test_the_script():
    done = subprocess.run(["npm", "test"], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r" pass [1-9]", done.stdout), "Node found no tests."
