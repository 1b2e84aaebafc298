"""Finds the games named in the GAMES setting."""

from collections.abc import Mapping
from functools import cache

from django.utils.module_loading import import_string

from board_arcade.conf import settings

from .contract.game import BoardGame


def installed_games() -> Mapping[str, BoardGame]:
    return _load(tuple(settings.GAMES))


@cache
def _load(paths: tuple[str, ...]) -> Mapping[str, BoardGame]:
    games: list[BoardGame] = [import_string(path)() for path in paths]
    return {game.name: game for game in games}
