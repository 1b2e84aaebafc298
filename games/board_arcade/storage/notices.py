"""Tells workers that a table has changed. They also ask the database, so a notice may be lost."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, InMemoryChannelLayer, get_channel_layer
from django.db import transaction

from board_arcade.database import app_alias

logger = logging.getLogger(__name__)

GROUP = "board_arcade.tables"
SEND_SECONDS = 2

Versions = list[tuple[int, int]]

local_listeners: list[Callable[[Versions], None]] = []
"""This process's own workers. They are called directly, so one process needs no channel layer."""


def shared_layer() -> BaseChannelLayer | None:
    """The host's channel layer, if it reaches other processes."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


async def tell_other_workers(versions: Versions, sender: str = "") -> None:
    if layer := shared_layer():
        news = {"type": "news", "sender": sender, "tables": versions}
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await layer.group_send(GROUP, news)
        except Exception as error:
            # Redis's errors keep their cause out of their repr.
            kind = type(error).__name__
            logger.warning("Could not tell other workers of a change: %s: %s", kind, error)


def announce_on_commit(table: int, version: int) -> None:
    transaction.on_commit(partial(_announce, [(table, version)]), app_alias())


def _announce(versions: Versions) -> None:
    for listener in local_listeners:
        listener(versions)
    if shared_layer():
        async_to_sync(tell_other_workers)(versions)
