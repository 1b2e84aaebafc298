"""Runs a management command on the ready-made site."""

import os
import sys
from contextlib import suppress
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def prefer_uvloop() -> None:
    """Gives Twisted uvloop's event loop, if it is installed, before daphne gives it another."""
    with suppress(ImportError):
        import uvloop
        from twisted.internet import asyncioreactor

        asyncioreactor.install(uvloop.new_event_loop())


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("django-board-arcade"))
        return
    if sys.argv[1:2] == ["serve"]:
        prefer_uvloop()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{__package__}.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except (ImproperlyConfigured, ValueError) as error:
        # For a mistyped variable, show the message without a traceback. Django raises ValueError
        # for a time zone that Python knows and the system does not.
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
