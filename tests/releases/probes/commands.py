"""Starts Django and runs management commands in this process."""

import io
import os
import secrets
import shutil
from pathlib import Path
from random import Random

import django
from django.core.management import call_command
from django.db import connection


def start_site():
    """Start the ready-made site, unless the environment names other settings."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arcade.settings")
    django.setup()
    manage("migrate")


def manage(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def fix_chance(seed):
    """Give new tables the same ids and dice in every run."""
    chance = Random(seed)
    secrets.randbits, secrets.token_bytes = chance.getrandbits, chance.randbytes


def save_site(folder):
    """Copy the ready-made site's data folder, with its database as SQL."""
    connection.ensure_connection()
    dump = "\n".join(connection.connection.iterdump()) + "\n"
    (folder / "database.sql").write_text(dump, "utf-8")
    shutil.copy(Path(os.environ["ARCADE_DATA_DIR"]) / "secret-key", folder)
