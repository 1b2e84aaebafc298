"""What live pushes need. Without them, play goes on by polling."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.checks import CheckMessage, Warning
from django.utils.module_loading import import_string

from board_arcade import asgi

POLLING = "Games will fall back to polling"
# The core Redis layer waits this long for a message, and redis-py 8 gives up just as soon.
REDIS_WAIT_SECONDS = 5


def check_live_connection(**kwargs: Any) -> list[CheckMessage]:
    return [*_application(), *_server(), *_channel_layer()]


def _application() -> Iterator[CheckMessage]:
    path = getattr(settings, "ASGI_APPLICATION", None)
    wrapper = "application = with_arcade(get_asgi_application())"
    try:
        import_string(path or "")
    except ImportError:
        yield Warning(
            f"{POLLING}: ASGI_APPLICATION is not set, or cannot be imported.",
            f'Write {wrapper} in asgi.py, and set ASGI_APPLICATION = "mysite.asgi.application".',
            id="board_arcade.W004",
        )
        return
    if not asgi.wrapped:
        yield Warning(
            f"{POLLING}: {path} does not serve Board Arcade's sockets.",
            f"Import with_arcade from board_arcade.asgi, and write {wrapper}.",
            id="board_arcade.W005",
        )


def _server() -> Iterator[CheckMessage]:
    if not apps.is_installed("daphne"):
        yield Warning(
            f"{POLLING} under runserver, which has no sockets without daphne.",
            'Put "daphne" first in INSTALLED_APPS.',
            id="board_arcade.W006",
        )
    elif [int(part) for part in version("daphne").split(".")[:3] if part.isdigit()] < [4, 2, 3]:
        yield Warning(
            "Board Arcade needs daphne 4.2.3 or later. Old ones take messages of any size.",
            "Upgrade daphne.",
            id="board_arcade.W007",
        )


def _channel_layer() -> Iterator[CheckMessage]:
    layer = getattr(settings, "CHANNEL_LAYERS", {}).get("default", {})
    if layer.get("BACKEND") != "channels_redis.core.RedisChannelLayer":
        return
    hosts = layer.get("CONFIG", {}).get("hosts") or [None]
    timeouts = [each.get("socket_timeout", 0) if isinstance(each, dict) else 0 for each in hosts]
    if any(timeout is not None and timeout <= REDIS_WAIT_SECONDS for timeout in timeouts):
        yield Warning(
            "With redis-py 8, the core Redis layer fails after five idle seconds.",
            "Use channels_redis.pubsub.RedisPubSubChannelLayer, or write each host as "
            '{"address": "redis://...", "socket_timeout": 15}.',
            id="board_arcade.W008",
        )
