"""The receivers of results.md. Django imports this module as it starts."""

from queue import Queue

from django.dispatch import receiver

from board_arcade.signals import match_finished, match_started

started, finished = Queue(), Queue()


@receiver(match_started)
def note_start(match, **kwargs):
    started.put(match)


@receiver(match_finished)
def award_points(match, **kwargs):
    finished.put(match)
