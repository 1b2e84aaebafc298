"""The ready-made site's settings, with data in a folder that is removed afterwards."""

import atexit
import os
import shutil
import tempfile

os.environ["ARCADE_DATA_DIR"] = tempfile.mkdtemp(prefix="arcade-tests-")
atexit.register(shutil.rmtree, os.environ["ARCADE_DATA_DIR"], ignore_errors=True)

from arcade.settings import *  # noqa: F403
from arcade.settings import DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that servers started by the tests can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
