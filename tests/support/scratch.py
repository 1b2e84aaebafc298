"""Django for the benchmarks and scripts that run outside pytest."""

import os

import django


def set_up_scratch_site():
    """They fill, empty and break their database, so it must never be a real site's."""
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
