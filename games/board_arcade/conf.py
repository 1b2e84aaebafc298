"""The optional BOARD_ARCADE setting, read on each use so that overrides take effect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.conf import settings as django_settings


class Kind(NamedTuple):
    """What a setting may hold. A system check reports any other value."""

    description: str
    accepts: Callable[[Any], bool]
    imports: bool = False


SWITCH = Kind("True or False", lambda value: isinstance(value, bool))
SECONDS = Kind("0 to 60 seconds", lambda value: type(value) in (int, float) and 0 <= value <= 60)
COUNT = Kind("a whole number", lambda value: type(value) is int and value >= 0)
COUNT_OR_NONE = Kind("a whole number or None", lambda value: value is None or COUNT.accepts(value))
DAYS = Kind(
    "a whole number of days from 1, or None",
    lambda value: value is None or (type(value) is int and 0 < value < 100_000),
)
ADDRESS = Kind(
    'an address such as "https://example.com"',
    lambda value: (
        isinstance(value, str) and (not value or value.startswith(("http://", "https://")))
    ),
)
PATH = Kind("a dotted path", lambda value: isinstance(value, str), imports=True)
PATH_OR_NONE = Kind(
    "a dotted path or None", lambda value: value is None or PATH.accepts(value), imports=True
)
PATHS = Kind(
    "a list of dotted paths",
    lambda value: isinstance(value, list | tuple) and all(map(PATH.accepts, value)),
    imports=True,
)

BUILT_IN_GAMES = (
    "board_arcade.snakes.game.Snakes",
    "board_arcade.ludo.game.Ludo",
    "board_arcade.backgammon.game.Backgammon",
    "board_arcade.four.game.FourInARow",
    "board_arcade.fivedice.game.FiveDice",
    "board_arcade.dominoes.game.Dominoes",
)


def _setting(default: Any, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


@dataclass(frozen=True)
class Settings:
    GAMES: Sequence[str] = _setting(BUILT_IN_GAMES, PATHS)
    BOT_DELAY: float = _setting(0.8, SECONDS)
    LIST_ROOMS: bool = _setting(True, SWITCH)
    STANDALONE: bool = _setting(False, SWITCH)
    KEEP_MATCHES_DAYS: int | None = _setting(None, DAYS)
    KEEP_GUEST_MATCHES_DAYS: int | None = _setting(None, DAYS)
    TABLES_PER_HOUR: int = _setting(600, COUNT)
    PROXIES: int | None = _setting(None, COUNT_OR_NONE)
    PUBLIC_URL: str = _setting("", ADDRESS)
    REQUIRE_SIGN_IN: bool = _setting(False, SWITCH)
    PLAYER_NAME: str = _setting("board_arcade.players.hooks.default_name", PATH)
    HARMLESS_MIDDLEWARE: Sequence[str] = _setting((), PATHS)
    PROFILE_URL: str | None = _setting(None, PATH_OR_NONE)
    SEND_MAIL: bool = _setting(False, SWITCH)
    MAY_PLAY: str = _setting("board_arcade.players.hooks.everyone", PATH)

    def __getattribute__(self, name: str) -> Any:
        chosen = getattr(django_settings, "BOARD_ARCADE", {})
        return chosen[name] if name in chosen else super().__getattribute__(name)


settings = Settings()
