"""Tests can change `board_arcade.timing`. Nothing that reaches a running site can."""

import ast
import json
import os
import subprocess
import sys

import pytest
from django.core.checks import run_checks

from board_arcade import timing
from tests.support.servers import ROOT

TIMES = {name: value for name, value in vars(timing).items() if name.isupper()}
START_AND_REPORT = """
import json, arcade.asgi, arcade.urls, board_arcade.live.consumer
from board_arcade import timing
print(json.dumps({name: value for name, value in vars(timing).items() if name.isupper()}))
"""


def test_the_site_has_no_route_for_them(db, client):
    assert client.post("/test-times/", {"GRACE": 0}).status_code == 404


@pytest.mark.parametrize("name", TIMES)
def test_a_setting_for_one_fails_the_system_check(settings, name):
    settings.BOARD_ARCADE = {name: 1}
    assert [error.id for error in run_checks(tags=["board_arcade"])] == ["board_arcade.E002"]


def test_a_site_starts_with_the_written_times_whatever_its_environment(tmp_path):
    prefixes = ("", "ARCADE_", "BOARD_ARCADE_")
    env = {**os.environ, **{prefix + name: "7" for prefix in prefixes for name in TIMES}}
    env.update(DJANGO_SETTINGS_MODULE="arcade.settings", ARCADE_DATA_DIR=str(tmp_path))
    command = [sys.executable, "-c", START_AND_REPORT]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == written_times()


def written_times():
    """Fails unless the module holds plain numbers alone, which leaves it no way to read a value."""
    _docstring, *lines = ast.parse((ROOT / "games/board_arcade/timing.py").read_text()).body
    assert all(isinstance(line, ast.AnnAssign) for line in lines)
    return {line.target.id: ast.literal_eval(line.value) for line in lines}


def other_uses(source):
    """The lines that do anything with the module but import it and read a time from it."""
    nodes = list(ast.walk(ast.parse(source)))
    reads = {
        node.value
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr in TIMES and type(node.ctx) is ast.Load
    }

    def reaches_it(node):
        match node:
            case ast.Name(id="timing") | ast.Attribute(attr="timing"):
                return node not in reads
            case ast.alias(name=name, asname=str()) | ast.ImportFrom(module=str(name)):
                return name.split(".")[-1] == "timing"
            case ast.Constant(value="board_arcade.timing"):
                return True
        return False

    return [node.lineno for node in nodes if reaches_it(node)]


@pytest.mark.parametrize(
    "line",
    [
        "timing.GRACE = 0",
        "board_arcade.timing.GRACE += 1",
        "setattr(timing, name, 0)",
        "timing.__dict__.update(chosen)",
        "from board_arcade import timing as times",
        "from board_arcade.timing import GRACE",
        "import_module('board_arcade.timing')",
    ],
)
def test_the_search_finds(line):
    assert other_uses(f"wait = timing.GRACE\n{line}") == [2]


def test_the_source_only_reads_them():
    paths = [path for folder in ("games", "arcade") for path in (ROOT / folder).rglob("*.py")]
    users = {path: text for path in paths if "timing" in (text := path.read_text())}
    assert users
    assert {path: lines for path, text in users.items() if (lines := other_uses(text))} == {}
