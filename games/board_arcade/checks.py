"""System checks for what goes wrong in a host. docs/site-owners/settings.md lists them.

None of them connects to a database.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.staticfiles.storage import ManifestFilesMixin
from django.core.checks import CheckMessage, Error, Warning, register
from django.db import router
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import NoReverseMatch, Resolver404, get_script_prefix, resolve, reverse
from django.utils.module_loading import import_string

from board_arcade import asgi, conf
from board_arcade.database import app_alias
from board_arcade.engine.contract.game import BoardGame
from board_arcade.standalone import assets
from board_arcade.web import language

APP = "board_arcade"
SETTINGS = {field.name: field for field in fields(conf.Settings)}

POLLING = "Games will fall back to polling"
# The core Redis layer waits this long for a message, and redis-py 8 gives up just as soon.
REDIS_WAIT_SECONDS = 5

POOL = '"pool": {"min_size": 2, "max_size": 12}'
# What psycopg makes of "pool": True.
DEFAULT_POOL_SIZE = 4


@register(APP)
def check_settings(**kwargs: Any) -> Iterator[CheckMessage]:
    chosen = getattr(settings, "BOARD_ARCADE", {})
    if not isinstance(chosen, dict):
        hint = 'Write it like BOARD_ARCADE = {"BOT_DELAY": 0.5}, or leave it out.'
        yield Error("BOARD_ARCADE must be a dict.", hint, id="board_arcade.E001")
        return
    for name, value in chosen.items():
        yield from _faults(name, value)


def _faults(name: object, value: Any) -> Iterator[CheckMessage]:
    if not isinstance(name, str) or name not in SETTINGS:
        similar = get_close_matches(str(name).upper(), SETTINGS, n=1)
        hint = f"Did you mean {similar[0]}?" if similar else f"Choose from {', '.join(SETTINGS)}."
        yield Error(f"BOARD_ARCADE has no setting {name!r}.", hint, id="board_arcade.E002")
        return
    kind = SETTINGS[name].metadata["kind"]
    if not kind.accepts(value):
        message = f"BOARD_ARCADE[{name!r}] must be {kind.description}, not {value!r}."
        yield Error(message, f"The default is {SETTINGS[name].default!r}.", id="board_arcade.E003")
    elif kind.imports:
        for path in [value] if isinstance(value, str) else value or ():
            if fault := _import_fault(path, is_game=name == "GAMES"):
                hint = "Give the full dotted path, such as mysite.arcade.function_or_class."
                yield Error(f"BOARD_ARCADE[{name!r}]: {fault}", hint, id="board_arcade.E004")


def _import_fault(path: str, is_game: bool) -> str | None:
    try:
        found = import_string(path)
        if not is_game:
            return None if callable(found) else f"{path} is not a function."
        return None if isinstance(found(), BoardGame) else f"{path} is not a Game."
    except (ImportError, TypeError, ValueError) as error:
        return f"{path} cannot be used: {error}"


@register(APP)
def check_mail(**kwargs: Any) -> Iterator[CheckMessage]:
    chosen = getattr(settings, "BOARD_ARCADE", {})
    if isinstance(chosen, dict) and chosen.get("SEND_MAIL") and not chosen.get("PUBLIC_URL"):
        yield Error(
            "BOARD_ARCADE['SEND_MAIL'] needs PUBLIC_URL, for the links in a mail.",
            'Add "PUBLIC_URL": "https://example.com" to BOARD_ARCADE.',
            id="board_arcade.E009",
        )


@register(APP)
def check_middleware(**kwargs: Any) -> Iterator[CheckMessage]:
    installed = [each for each in map(_import, settings.MIDDLEWARE) if isinstance(each, type)]
    for needed in (SessionMiddleware, AuthenticationMiddleware):
        if not any(issubclass(each, needed) for each in installed):
            yield Error(
                f"Board Arcade needs {needed.__name__} to know who is playing.",
                f"Add {needed.__module__}.{needed.__name__} to MIDDLEWARE.",
                id="board_arcade.E005",
            )


def _import(path: str) -> object:
    try:
        return import_string(path)
    except ImportError:
        return None


@register(APP)
def check_urls(**kwargs: Any) -> Iterator[CheckMessage]:
    try:
        url = reverse("board_arcade:game", args=["any-game"])
        found = resolve("/" + url.removeprefix(get_script_prefix()))
    except (NoReverseMatch, Resolver404):
        yield Warning(
            "Board Arcade's URLs are not included.",
            'Add path("arcade/", include("board_arcade.urls")) to your urlpatterns.',
            id="board_arcade.W001",
        )
        return
    if "board_arcade" not in found.app_names:
        yield Warning(
            f"Another URL pattern answers {url} before Board Arcade can.",
            'Move include("board_arcade.urls") above catch-all patterns, such as Wagtail\'s.',
            id="board_arcade.W002",
        )


@register(APP)
def check_templates(**kwargs: Any) -> Iterator[CheckMessage]:
    try:
        get_template("board_arcade/page.html")
    except TemplateDoesNotExist:
        hint = 'Set "APP_DIRS": True for the DjangoTemplates backend in TEMPLATES.'
        if not (folder := Path(apps.get_app_config("board_arcade").path, "templates")).is_dir():
            hint = (
                f"{folder} is not a folder. In a checkout it is a symbolic link, which Git makes "
                "only if core.symlinks is true. Install Board Arcade without --editable."
            )
        yield Error("Board Arcade's templates cannot be found.", hint, id="board_arcade.E006")


# board_arcade.W003 is no longer raised. Its id stays reserved.


@register(APP)
def check_static_storage(**kwargs: Any) -> Iterable[CheckMessage]:
    return () if _has_manifest() else _static_addresses()


@register(APP, deploy=True)
def check_manifest_storage(**kwargs: Any) -> Iterable[CheckMessage]:
    """Only for `check --deploy`, because opening such a storage may download its manifest."""
    return _static_addresses() if _has_manifest() else ()


def _has_manifest() -> bool:
    storage = _import(str(settings.STORAGES.get("staticfiles", {}).get("BACKEND")))
    return isinstance(storage, type) and issubclass(storage, ManifestFilesMixin)


def _static_addresses() -> Iterator[CheckMessage]:
    """A standalone game is saved on a device by the addresses of its files."""
    try:
        if not conf.settings.STANDALONE:
            return
        url = assets.script_url()
    except Exception:
        # A storage may lack its files or credentials in a build, and must not stop collectstatic.
        return
    if assets.is_signed(url):
        yield Warning(
            "Static files have signed addresses, which expire, so no standalone game can be saved.",
            "Make static files public and unsigned. In django-storages, use S3StaticStorage or "
            'set "querystring_auth": False in the OPTIONS of the "staticfiles" storage.',
            id="board_arcade.W015",
        )
    if not assets.keeps_folders(url):
        yield Warning(
            f"The address of a static file does not keep its folders: {url.partition('?')[0]}. "
            "No standalone game can be saved without them.",
            "Use a static storage whose addresses end in each file's own path.",
            id="board_arcade.W016",
        )


@register(APP)
def check_language_prefixes(**kwargs: Any) -> Iterator[CheckMessage]:
    # Asking about English first spares most sites the loading of every catalog.
    if not language.has_language_prefix() or language.served_variant("en"):
        return
    listed = filter(None, map(language.served_variant, dict(settings.LANGUAGES)))
    shown = map(language.arcade_language, {settings.LANGUAGE_CODE, *listed})
    if mixed := sorted(code for code in shown if language.nearest_spoken(code) != code):
        yield Warning(
            f"Board Arcade is not translated into {', '.join(mixed)}, and under i18n_patterns "
            "this site has no English addresses to fall back to. Its pages will mix languages.",
            'Move include("board_arcade.urls") out of i18n_patterns, or list English in LANGUAGES '
            f"and use LocaleMiddleware, or translate it: manage.py arcade_language {mixed[0]}",
            id="board_arcade.W013",
        )


@register(APP)
def check_added_languages(**kwargs: Any) -> Iterator[CheckMessage]:
    folder = language.added_folder()
    if folder and folder == Path(settings.LOCALE_PATHS[0]):
        yield Warning(
            f"{folder} is first in LOCALE_PATHS, so makemessages would put your own strings "
            "there in place of Board Arcade's.",
            'Put a folder for your own strings before it, such as BASE_DIR / "locale".',
            id="board_arcade.W014",
        )


@register(APP)
def check_application(**kwargs: Any) -> Iterator[CheckMessage]:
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


@register(APP)
def check_server(**kwargs: Any) -> Iterator[CheckMessage]:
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


@register(APP)
def check_channel_layer(**kwargs: Any) -> Iterator[CheckMessage]:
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


@register(APP)
def check_routers(**kwargs: Any) -> Iterator[CheckMessage]:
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


@register(APP)
def check_sessions(**kwargs: Any) -> Iterator[CheckMessage]:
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


@register(APP)
def check_database_options(**kwargs: Any) -> Iterator[CheckMessage]:
    database: dict[str, Any] = settings.DATABASES.get(app_alias(), {})
    engine, options = database.get("ENGINE", ""), database.get("OPTIONS", {})
    if "postgresql" in engine or "postgis" in engine:
        yield from _pool(options.get("pool"))
    elif "mysql" in engine and (name := options.get("charset", "utf8mb4")).lower() != "utf8mb4":
        yield Warning(
            f'A connection in the character set "{name}" cannot store names with emoji.',
            'Write "charset": "utf8mb4" in the database\'s OPTIONS.',
            id="board_arcade.W011",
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
