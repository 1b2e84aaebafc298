"""What the app needs from the host's databases and routers. None of this connects to one."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.checks import CheckMessage, Error, Warning
from django.db import router

from board_arcade.database import app_alias

APP = "board_arcade"
POOL = '"pool": {"min_size": 2, "max_size": 12}'
# What psycopg makes of "pool": True.
DEFAULT_POOL_SIZE = 4


def check_databases(**kwargs: Any) -> list[CheckMessage]:
    database: dict[str, Any] = settings.DATABASES.get(app_alias(), {})
    engine, options = database.get("ENGINE", ""), database.get("OPTIONS", {})
    found = [*_routers(), *_sessions()]
    if "postgresql" in engine or "postgis" in engine:
        found += _pool(options.get("pool"))
    elif "mysql" in engine:
        found += _character_set(options.get("charset", "utf8mb4"))
    return found


def _routers() -> Iterator[CheckMessage]:
    user_model = get_user_model()
    ours, users = app_alias(), router.db_for_write(user_model)
    models = list(apps.get_app_config(APP).get_models(include_auto_created=True))
    is_together = ours in settings.DATABASES and all(
        router.db_for_write(model) == ours and router.allow_migrate_model(ours, model)
        for model in models
    )
    if not is_together or (users != ours and router.allow_migrate(users, APP)):
        yield Error(
            "The database routers must keep all of Board Arcade in one of the DATABASES.",
            f'For the app label "{APP}", return one alias from db_for_write, and let '
            "allow_migrate return True for that alias and False for the others.",
            id="board_arcade.E008",
        )
    elif users != ours and not router.allow_migrate_model(ours, user_model):
        yield Error(
            f'Board Arcade\'s first migration needs a table of users in the database "{ours}".',
            f'Let allow_migrate return True there for "{user_model._meta.app_label}" and the '
            f'apps that it depends on. The table stays empty, and your users stay in "{users}".',
            id="board_arcade.E007",
        )


def _sessions() -> Iterator[CheckMessage]:
    try:
        store = import_module(settings.SESSION_ENGINE).SessionStore
        model = store.get_model_class()
    except (ImportError, AttributeError, RuntimeError):
        return  # Sessions are not in a database, or their app is not installed.
    # cached_db has a model too, but reads what it has just written from the cache.
    if not hasattr(store, "cache_key") and router.db_for_read(model) != router.db_for_write(model):
        yield Warning(
            "Sessions are read from a replica. While it lags, a new guest loses their seat.",
            f'For the app label "{model._meta.app_label}", make db_for_read return what '
            "db_for_write does.",
            id="board_arcade.W010",
        )


def _pool(pool: Any) -> Iterator[CheckMessage]:
    sizes = pool if isinstance(pool, dict) else {}
    size = sizes.get("max_size") or sizes.get("min_size", DEFAULT_POOL_SIZE)
    if not pool:
        yield Warning(
            "Under ASGI, PostgreSQL connections leak when CONN_MAX_AGE is above 0, and are "
            "opened anew for each request when it is 0.",
            f'Install psycopg[pool], set CONN_MAX_AGE to 0 and add "OPTIONS": {{{POOL}}}.',
            id="board_arcade.W009",
        )
    elif size <= DEFAULT_POOL_SIZE:
        yield Warning(
            f"Board Arcade keeps one of the pool's connections for live play, which leaves "
            f"{size - 1} for all the requests of a process.",
            f"Write {POOL} in the database's OPTIONS.",
            id="board_arcade.W012",
        )


def _character_set(name: str) -> Iterator[CheckMessage]:
    if name.lower() != "utf8mb4":
        yield Warning(
            f'A connection in the character set "{name}" cannot store names with emoji.',
            'Write "charset": "utf8mb4" in the database\'s OPTIONS.',
            id="board_arcade.W011",
        )
