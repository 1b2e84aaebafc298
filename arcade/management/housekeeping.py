"""The chores that `serve` does by itself, so that the site needs no cron job."""

import logging
import threading

from django.core.management import call_command
from django.db import connections

logger = logging.getLogger(__name__)

CHORES = ("arcade_tidy", "clearsessions", "clearsignins")
SECONDS_BETWEEN = 60 * 60


def keep_house(stopped: threading.Event, seconds: float = SECONDS_BETWEEN) -> None:
    """Do the chores now, and then at intervals until `stopped` is set."""
    while True:
        for chore in CHORES:
            try:
                call_command(chore, verbosity=0)
            except Exception as error:
                logger.error("%s failed and will be tried again: %r", chore, error)
        connections.close_all()
        if stopped.wait(seconds):
            return


def start() -> threading.Event:
    stopped = threading.Event()
    threading.Thread(target=keep_house, args=[stopped], name="housekeeping", daemon=True).start()
    return stopped
