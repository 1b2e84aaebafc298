"""The ready-made site's settings, plus an app that prints each signal as a host receives it."""

from django.apps import AppConfig

from tests.support.site.settings import *  # noqa: F403
from tests.support.site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.SignalLog"]


class SignalLog(AppConfig):
    name = "tests.support"

    def ready(self):
        from board_arcade.signals import match_finished, match_started

        match_started.connect(started)
        match_finished.connect(finished)


def started(match, **kwargs):
    print(f"started {match.id}", flush=True)


def finished(match, **kwargs):
    print(f"finished {match.id}", flush=True)
