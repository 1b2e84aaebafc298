"""Starts Django and runs management commands in this process."""

import io
import os

import django
from django.core.management import call_command


def start_site():
    """Start the ready-made site, unless the environment names other settings."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arcade.settings")
    django.setup()
    manage("migrate")


def manage(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()
