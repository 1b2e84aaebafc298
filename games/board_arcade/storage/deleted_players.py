"""A deleted user's seats pass to bots. Their names go with their Participant rows."""

from contextlib import suppress
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from board_arcade.engine.rules import Refused
from board_arcade.matches import commands
from board_arcade.matches.state import Stage
from board_arcade.players.models import Player

from . import store
from .models import Table


@receiver(pre_delete, sender=Player)
def leave_unfinished_tables(instance: Player, **kwargs: Any) -> None:
    tables = Table.objects.filter(participants__player=instance).exclude(stage=Stage.OVER)
    for code in set(tables.values_list("code", flat=True)):
        with suppress(Refused, store.NoSuchTable):
            store.run(store.load(code), commands.Leave(), frozenset({instance.pk.hex}))
