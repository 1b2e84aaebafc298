"""The optional BOARD_ARCADE setting, read on each use so that overrides take effect."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings as django_settings


@dataclass(frozen=True)
class Settings:
    GAMES: Sequence[str] = ("board_arcade.snakes.game.Snakes", "board_arcade.ludo.game.Ludo")
    BOT_DELAY: float = 0.8
    LIST_ROOMS: bool = True
    PUBLIC_URL: str = ""

    def __getattribute__(self, name: str) -> Any:
        chosen = getattr(django_settings, "BOARD_ARCADE", {})
        return chosen[name] if name in chosen else super().__getattribute__(name)


settings = Settings()
