"""Runs a release's probes against this checkout."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED_PROBES = Path(__file__).resolve().parent / "probes"
SITE_VARIABLES = ("ARCADE_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
# What these warned of does no harm any more. Their ids are never used again.
RETIRED_CHECKS = ["board_arcade.W003"]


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


def probe_site(script, dump, folder, *arguments):
    """What `script` sees on a ready-made site whose database is loaded from `dump`."""
    with closing(sqlite3.connect(folder / "arcade.sqlite3")) as database:
        database.executescript(dump.read_text("utf-8"))
    path = [ROOT, SHARED_PROBES]
    return json.loads(python(script, *arguments, cwd=folder, path=path, ARCADE_DATA_DIR=folder))


def probe_data(release, folder, *arguments):
    """What a release's `open_data.py` sees in a copy of its `data/`."""
    shutil.copy(release / "data/secret-key", folder)
    script, dump = release / "probes/open_data.py", release / "data/database.sql"
    return probe_site(script, dump, folder, *map(str, arguments))


def probe_host(release, folder):
    """What a release's `use_host.py` sees in a copy of its `host/`."""
    host = shutil.copytree(release / "host", folder / "host")
    script, path = release / "probes/use_host.py", [host, SHARED_PROBES]
    output = python(script, cwd=host, path=path, DJANGO_SETTINGS_MODULE="checkout_settings")
    return json.loads(output)


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def without_additions(found, released):
    """`found` without the keys that `released` lacks, since a later version may add fields."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {k: without_additions(v, released[k]) for k, v in found.items() if k in released}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return [without_additions(*pair) for pair in zip(found, released, strict=True)]
    return found


def unkept_checks(seen, ids):
    """The ids that no longer answer their mistake, or that are retired and yet are raised."""
    raised = seen["check ids"]
    return [each for each in ids if (each in raised[each]) == (each in RETIRED_CHECKS)]
