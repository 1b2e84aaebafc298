"""Opens tables for the catalog, and shows how one would look without opening it."""

import time

from django.dispatch import Signal

from board_arcade.engine.game import Setup

from . import store
from .decide import open_table
from .match import Header, House, Match

PREVIEW_PLAYER = "preview"

rematch_requested = Signal()
"""Internal. Sent with `request` and `header`, so that the catalog can raise `Refused`."""


def open_match(header: Header, setup: Setup, house: House, player: str, name: str) -> Match:
    decision = open_table(header, setup, house, player, name, time.time())
    store.append([decision])
    return decision.match


def preview(header: Header, setup: Setup) -> Match:
    return open_table(header, setup, House(), PREVIEW_PLAYER, "", time.time()).match
