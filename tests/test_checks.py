import re
from ast import literal_eval
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.staticfiles import finders
from django.core.checks import run_checks
from django.http import HttpResponse
from django.urls import include, path, re_path

from board_arcade import asgi, checks
from tests.support.manual import manual

SESSIONS = "django.contrib.sessions.middleware.SessionMiddleware"
USERS = "django.contrib.auth.middleware.AuthenticationMiddleware"
ARCADE = path("arcade/", include("board_arcade.urls"))
CATCH_ALL = re_path("", lambda request: HttpResponse())


class OwnSessions(SessionMiddleware):
    pass


def urls(*patterns):
    return type("Urls", (), {"urlpatterns": list(patterns)})


def redis(*hosts, backend="core.RedisChannelLayer"):
    return {"default": {"BACKEND": f"channels_redis.{backend}", "CONFIG": {"hosts": hosts}}}


def found():
    messages = run_checks(tags=["board_arcade"])
    assert all(message.hint for message in messages)
    return [message.id.removeprefix("board_arcade.") for message in messages]


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("BOARD_ARCADE", {}, []),
        ("BOARD_ARCADE", None, ["E001"]),
        ("BOARD_ARCADE", [("BOT_DELAY", 1)], ["E001"]),
        ("MIDDLEWARE", [USERS], ["E005"]),
        ("MIDDLEWARE", [SESSIONS], ["E005"]),
        ("MIDDLEWARE", [f"{__name__}.OwnSessions", USERS], []),
        ("TEMPLATES", [{"BACKEND": "django.template.backends.django.DjangoTemplates"}], ["E006"]),
        ("ROOT_URLCONF", urls(), ["W001"]),
        ("ROOT_URLCONF", urls(CATCH_ALL, ARCADE), ["W002"]),
        ("ROOT_URLCONF", urls(ARCADE, CATCH_ALL), []),
        ("WHITENOISE_KEEP_ONLY_HASHED_FILES", True, []),
        ("SERVESTATIC_KEEP_ONLY_HASHED_FILES", True, []),
        ("ASGI_APPLICATION", None, ["W004"]),
        ("ASGI_APPLICATION", "mysite.asgi.application", ["W004"]),
        ("CHANNEL_LAYERS", redis(), ["W008"]),
        ("CHANNEL_LAYERS", redis("redis://127.0.0.1"), ["W008"]),
        ("CHANNEL_LAYERS", redis({"socket_timeout": 5}), ["W008"]),
        ("CHANNEL_LAYERS", redis({"socket_timeout": 15}), []),
        ("CHANNEL_LAYERS", redis({"socket_timeout": None}), []),
        ("CHANNEL_LAYERS", redis(backend="pubsub.RedisPubSubChannelLayer"), []),
    ],
)
def test_a_hosts_setting(settings, name, value, expected):
    setattr(settings, name, value)
    assert found() == expected


def test_an_editable_install_has_its_templates_and_static_files(settings):
    settings.TEMPLATES, settings.STATICFILES_DIRS = [{**settings.TEMPLATES[0], "DIRS": []}], []
    assert found() == []
    assert finders.find("board_arcade/embed.js")


def test_a_checkout_without_symbolic_links_is_named_as_the_cause(settings, monkeypatch, tmp_path):
    (tmp_path / "templates").write_text("../../templates")
    monkeypatch.setattr(apps.get_app_config("board_arcade"), "path", str(tmp_path))
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "DIRS": [], "APP_DIRS": False}]
    (error,) = run_checks(tags=["board_arcade"])
    assert (error.id, "without --editable" in error.hint) == ("board_arcade.E006", True)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("BOT_DEALY", 1, "E002"),
        (7, 1, "E002"),
        ("BOT_DELAY", "0.5", "E003"),
        ("BOT_DELAY", True, "E003"),
        ("BOT_DELAY", -1, "E003"),
        ("BOT_DELAY", float("nan"), "E003"),
        ("REQUIRE_SIGN_IN", "False", "E003"),
        ("KEEP_MATCHES_DAYS", 0, "E003"),
        ("PUBLIC_URL", "example.com", "E003"),
        ("GAMES", "board_arcade.ludo.game.Ludo", "E003"),
        ("PLAYER_NAME", str, "E003"),
        ("PLAYER_NAME", "nowhere.name", "E004"),
        ("PLAYER_NAME", ".name", "E004"),
        ("MAY_PLAY", "os.sep", "E004"),
        ("GAMES", ["builtins.dict"], "E004"),
        ("GAMES", ["board_arcade.engine.game.Game"], "E004"),
    ],
)
def test_a_faulty_setting_of_ours(settings, name, value, expected):
    settings.BOARD_ARCADE = {name: value}
    assert found() == [expected]


def test_a_misspelt_setting_is_told_the_right_name(settings):
    settings.BOARD_ARCADE = {"require_signin": True}
    (error,) = run_checks(tags=["board_arcade"])
    assert error.hint == "Did you mean REQUIRE_SIGN_IN?"


def test_an_unwrapped_application_is_told_of_polling(monkeypatch):
    assert found() == []
    monkeypatch.setattr(asgi, "wrapped", [])
    assert found() == ["W005"]


def test_runserver_without_daphne_is_told_of_polling(settings):
    settings.INSTALLED_APPS = [app for app in settings.INSTALLED_APPS if app != "daphne"]
    assert found() == ["W006"]


@pytest.mark.parametrize(("version", "expected"), [("4.2.1", ["W007"]), ("4.10.0", [])])
def test_the_version_of_daphne(monkeypatch, version, expected):
    monkeypatch.setattr(checks, "version", lambda name: version)
    assert found() == expected


@pytest.mark.parametrize("alias", ["default", "games"])
@pytest.mark.parametrize(
    ("engine", "options", "expected"),
    [
        ("postgresql", {}, ["W009"]),
        ("postgresql", {"pool": True}, ["W012"]),
        ("postgresql", {"pool": {"timeout": 5}}, ["W012"]),
        ("postgresql", {"pool": {"min_size": 1, "max_size": 3}}, ["W012"]),
        ("postgresql", {"pool": {"min_size": 8}}, []),
        ("postgresql", literal_eval(f"{{{checks.POOL}}}"), []),
        ("mysql", {}, []),
        ("mysql", {"charset": "utf8"}, ["W011"]),
    ],
)
def test_the_options_of_the_apps_database(settings, monkeypatch, alias, engine, options, expected):
    config = {"ENGINE": f"django.db.backends.{engine}", "OPTIONS": options}
    monkeypatch.setitem(settings.DATABASES, alias, config)
    settings.DATABASE_ROUTERS = [Router(writes={"board_arcade": alias}, tables=[alias])]
    assert found() == expected


class Router:
    """`writes` and `reads` give an alias for an app or a model. `tables` is where ours are."""

    def __init__(self, writes=None, reads=None, tables=("games",), has_users=True):
        self.writes, self.reads = {"board_arcade": "games", **(writes or {})}, reads or {}
        self.tables, self.has_users = tables, has_users

    def db_for_write(self, model, **hints):
        return self.writes.get(model.__name__) or self.writes.get(model._meta.app_label)

    def db_for_read(self, model, **hints):
        return self.reads.get(model._meta.app_label)

    def allow_migrate(self, db, app_label, **hints):
        if app_label == "board_arcade":
            return db in self.tables
        return db == "default" or self.has_users


@pytest.mark.parametrize(
    ("router", "expected"),
    [
        (Router(), []),
        (Router(reads={"board_arcade": "replica", "auth": "replica"}), []),
        (Router(has_users=False), ["E007"]),
        (Router(writes={"Listing": "default"}), ["E008"]),
        (Router(writes={"board_arcade": "typo"}, tables=["typo"]), ["E008"]),
        (Router(tables=[]), ["E008"]),
        (Router(tables=["default", "games"]), ["E008"]),
        (Router(reads={"sessions": "replica"}), ["W010"]),
    ],
)
def test_a_hosts_router(settings, monkeypatch, router, expected):
    monkeypatch.setitem(settings.DATABASES, "games", {"ENGINE": "django.db.backends.sqlite3"})
    settings.DATABASE_ROUTERS = [router]
    assert found() == expected


@pytest.mark.parametrize("engine", ["cached_db", "signed_cookies"])
def test_sessions_that_are_kept_elsewhere_do_not_mind_a_replica(settings, engine):
    settings.SESSION_ENGINE = f"django.contrib.sessions.backends.{engine}"
    reads = {"sessions": "replica"}
    settings.DATABASE_ROUTERS = [Router({"board_arcade": "default"}, reads, ["default"])]
    assert found() == []


def test_the_manual_lists_exactly_the_checks_there_are():
    source = Path(checks.__file__).read_text()
    ids = re.compile(r"board_arcade\.[EW]\d{3}")
    assert set(ids.findall(manual("site-owners/settings.md"))) == set(ids.findall(source))
