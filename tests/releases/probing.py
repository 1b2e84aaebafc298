"""Runs a release's probes against this checkout."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE_VARIABLES = ("ARCADE_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def python(*arguments, cwd, path=(ROOT,), **variables):
    """The output of a Python process that has none of the developer's own site variables."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
    env.update({name: str(value) for name, value in variables.items()}, PYTHONUTF8="1")
    env["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT / "games", *path]))
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def probe_site(script, dump, folder):
    """What `script` sees on a ready-made site whose database is loaded from `dump`."""
    with closing(sqlite3.connect(folder / "arcade.sqlite3")) as database:
        database.executescript(dump.read_text("utf-8"))
    return json.loads(python(script, cwd=folder, ARCADE_DATA_DIR=folder))


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def without_additions(found, released):
    """`found` without the keys that `released` lacks, since a later version may add fields."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {k: without_additions(v, released[k]) for k, v in found.items() if k in released}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return [without_additions(*pair) for pair in zip(found, released, strict=True)]
    return found
