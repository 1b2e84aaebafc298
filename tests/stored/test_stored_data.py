"""Each folder here holds what one version stored. Add folders; never change them."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from board_arcade.models import Table
from board_arcade.tables import store
from tests.support.servers import ROOT
from tests.support.staging import Guest, stage

HERE = Path(__file__).parent
each_version = pytest.mark.parametrize(
    "version", [path.parent for path in sorted(HERE.glob("*/database.sql"))], ids=lambda p: p.name
)


def manage(folder, *arguments):
    env = {**os.environ, "ARCADE_DATA_DIR": str(folder), "DATABASE_URL": "", "PYTHONUTF8": "1"}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "manage.py", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@each_version
def test_a_stored_database_opens_whole_after_migrate(version, tmp_path):
    with closing(sqlite3.connect(tmp_path / "arcade.sqlite3")) as database:
        database.executescript((version / "database.sql").read_text("utf-8"))
    manage(tmp_path, "migrate")
    found = manage(tmp_path, "shell", "--no-imports", "-v0", "-c", "import tests.stored.describe")
    assert json.loads(found) == json.loads((version / "contents.json").read_text("utf-8"))


@each_version
def test_a_downloaded_record_still_verifies(version, tmp_path):
    assert "Ana 🎲" in manage(tmp_path, "arcade_replay", version / "record.json")


@pytest.mark.parametrize("column", ["log_format", "rules_version"])
def test_a_match_from_a_newer_version_is_not_misread(db, column):
    code = stage("ludo", [Guest()]).header.code
    assert Table.objects.values_list(column, flat=True).get() == 1
    Table.objects.update(**{column: 2})
    with pytest.raises(store.NoSuchTable):
        store.load(code)
