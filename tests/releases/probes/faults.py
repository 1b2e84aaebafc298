"""Makes each mistake of site-owners/settings.md in turn, and notes which check ids answer it."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core import checks
from django.http import HttpResponse
from django.test import modify_settings, override_settings
from django.urls import include, path, re_path


def with_urls(*patterns):
    module = ModuleType("urls")
    module.urlpatterns = list(patterns)
    return override_settings(ROOT_URLCONF=module)


@contextmanager
def old_daphne():
    with tempfile.TemporaryDirectory() as folder, patch.object(sys, "path", [folder, *sys.path]):
        metadata = Path(folder, "daphne-4.1.0.dist-info/METADATA")
        metadata.parent.mkdir()
        metadata.write_text("Name: daphne\nVersion: 4.1.0\n")
        yield


class ElsewhereRouter:
    """Sends the app to a database in which nothing else may be created."""

    def db_for_write(self, model, **hints):
        return "default" if model._meta.app_label == "board_arcade" else "users"

    def allow_migrate(self, alias, app_label, **hints):
        return (alias == "default") == (app_label == "board_arcade")


class NowhereRouter:
    def allow_migrate(self, alias, app_label, **hints):
        return False


class ReplicaRouter:
    def db_for_read(self, model, **hints):
        return "replica"


class SignedStorage(StaticFilesStorage):
    def url(self, name):
        return f"{super().url(name)}?X-Amz-Signature=0"


class FlatStorage(StaticFilesStorage):
    def url(self, name):
        return super().url(Path(name).name)


def with_database(engine, **options):
    engine = f"django.db.backends.{engine}"
    return patch.dict(settings.DATABASES["default"], ENGINE=engine, OPTIONS=options)


def with_storage(name):
    static = {"staticfiles": {"BACKEND": f"{__name__}.{name}"}}
    return override_settings(STORAGES=settings.STORAGES | static)


@contextmanager
def only_in_finnish():
    with (
        override_settings(LANGUAGE_CODE="fi", LANGUAGES=[("fi", "Suomi")]),
        with_urls(*i18n_patterns(path("arcade/", include("board_arcade.urls")))),
    ):
        yield


def ids_by_mistake():
    """Call this before the host's asgi.py is imported, or no application counts as unwrapped."""
    catch_all = re_path("", HttpResponse)
    core_layer = {"default": {"BACKEND": "channels_redis.core.RedisChannelLayer"}}
    mistakes = {
        "W005": override_settings(ASGI_APPLICATION="django.core.handlers.asgi.ASGIHandler"),
        "E001": override_settings(BOARD_ARCADE=[]),
        "E002": override_settings(BOARD_ARCADE={"BOT_DELAI": 1}),
        "E003": override_settings(BOARD_ARCADE={"BOT_DELAY": 61}),
        "E004": override_settings(BOARD_ARCADE={"MAY_PLAY": "mysite.hooks.missing"}),
        "E005": override_settings(MIDDLEWARE=[]),
        "E006": override_settings(TEMPLATES=[]),
        "E007": override_settings(DATABASE_ROUTERS=[ElsewhereRouter()]),
        "E008": override_settings(DATABASE_ROUTERS=[NowhereRouter()]),
        "W001": with_urls(),
        "W002": with_urls(catch_all, path("arcade/", include("board_arcade.urls"))),
        "W003": override_settings(WHITENOISE_KEEP_ONLY_HASHED_FILES=True),
        "W004": override_settings(ASGI_APPLICATION=None),
        "W006": modify_settings(INSTALLED_APPS={"remove": "daphne"}),
        "W007": old_daphne(),
        "W008": override_settings(CHANNEL_LAYERS=core_layer),
        "W009": with_database("postgresql"),
        "W010": override_settings(DATABASE_ROUTERS=[ReplicaRouter()]),
        "W011": with_database("mysql", charset="utf8"),
        "W012": with_database("postgresql", pool=True),
        "W013": only_in_finnish(),
        "W014": override_settings(LOCALE_PATHS=[Path("arcade_translations/locale").resolve()]),
        "W015": with_storage("SignedStorage"),
        "W016": with_storage("FlatStorage"),
    }
    own = [c for c in checks.registry.registry.get_checks() if "board_arcade" in c.__module__]
    found = {}
    for name, mistake in mistakes.items():
        with mistake:
            messages = [each for check in own for each in check(app_configs=None, databases=None)]
        found[f"board_arcade.{name}"] = [message.id for message in messages]
    return found
