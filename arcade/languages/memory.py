"""Keeps the offer in each process for a few seconds, so that a request need not ask for it."""

import time
from contextlib import suppress

from django.db import Error as DatabaseError

from .models import Offer

SECONDS_KEPT = 10


class Memory:
    def __init__(self) -> None:
        self.offer = Offer()
        self.fresh_until = 0.0

    def refresh_if_stale(self) -> None:
        if time.monotonic() < self.fresh_until:
            return
        self.fresh_until = time.monotonic() + SECONDS_KEPT
        # In an outage the last known offer stands, and the view says what is wrong.
        with suppress(DatabaseError):
            self.offer = Offer.objects.first() or Offer()


memory = Memory()
