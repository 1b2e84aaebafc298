"""Remembers the names that a moderator took from a player, so that they do not come back."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from django.utils.translation import gettext as _

from board_arcade.engine.contract.rules import Refused

from .models import BlankedName
from .names import likeness


def add(player: UUID, name: str) -> None:
    if not is_blanked([player.hex], name):
        BlankedName.objects.create(player_id=player, digest=_digest(player.hex, name))


def is_blanked(players: Iterable[str], name: str) -> bool:
    """Whether `name`, or one that looks like it, was taken from any of these player ids."""
    digests = {UUID(player): _digest(player, name) for player in players} if name else {}
    return BlankedName.objects.filter(player__in=digests, digest__in=digests.values()).exists()


def refusal() -> Refused:
    return Refused("name_blanked", _("A moderator removed that name. Choose another."))


def _digest(player: str, name: str) -> str:
    return sha256(f"{player}:{likeness(name)}".encode()).hexdigest()
