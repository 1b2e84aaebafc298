"""Finds the games named in the GAMES setting."""

from collections.abc import Mapping
from functools import cache

from django.utils.module_loading import import_string

from board_arcade.conf import settings

from .game import Game


def installed_games() -> Mapping[str, Game]:
    return _load(tuple(settings.GAMES))


@cache
def _load(paths: tuple[str, ...]) -> Mapping[str, Game]:
    games: list[Game] = [import_string(path)() for path in paths]
    return {game.name: game for game in games}
