"""The chores that `serve` does by itself, so that the site needs no cron job."""

import logging
import threading
from collections.abc import Sequence
from functools import partial

from django.core.management import call_command
from django.db import close_old_connections, connections

logger = logging.getLogger(__name__)

CHORES = ("arcade_tidy", "clearsessions", "clearsignins")
SECONDS_BETWEEN = 60 * 60
# These have a thread of their own, so that a long tidying does not hold up a table's start.
PROMPT_CHORES = ("arcade_due",)
SECONDS_BETWEEN_PROMPT = 5


def keep_house(
    stopped: threading.Event,
    seconds: float = SECONDS_BETWEEN,
    chores: Sequence[str] = CHORES,
    **options: bool,
) -> None:
    """Do the chores now, and then at intervals until `stopped` is set."""
    while True:
        for chore in chores:
            try:
                call_command(chore, verbosity=0, **options)
            except Exception as error:
                logger.error("%s failed and will be tried again: %r", chore, error)
        close_old_connections()
        if stopped.wait(seconds):
            connections.close_all()
            return


def start() -> threading.Event:
    stopped = threading.Event()
    prompt = partial(keep_house, stopped, SECONDS_BETWEEN_PROMPT, PROMPT_CHORES, in_server=True)
    for work in (partial(keep_house, stopped), prompt):
        threading.Thread(target=work, name="housekeeping", daemon=True).start()
    return stopped
