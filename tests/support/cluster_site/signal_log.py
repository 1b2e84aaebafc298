"""An app that prints each signal as a host receives it."""

from django.apps import AppConfig


class SignalLog(AppConfig):
    name = __package__

    def ready(self):
        from board_arcade.signals import match_finished, match_started

        match_started.connect(started)
        match_finished.connect(finished)


def started(match, **kwargs):
    print(f"started {match.id}", flush=True)


def finished(match, **kwargs):
    print(f"finished {match.id}", flush=True)
