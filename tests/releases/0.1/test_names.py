"""The names in `public.json`, which are the rows of docs/public.md for release 0.1."""

import hashlib
import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.management import get_commands, load_command_class
from django.utils.module_loading import import_string

from tests.releases.probing import ROOT, python, read_json

PUBLIC = read_json(Path(__file__).parent / "public.json")
MODULE_OF = {name: kind for kind in PUBLIC if "board_arcade." in kind for name in PUBLIC[kind]}
MIGRATIONS = {
    "0001_initial": "ffed8013821d4de85ee574ecaac7a891b71664dadaa393fc2f5ba6eb597b5611",
    "0002_built_in_listings": "52e3fa81d1c7c1d89e4abf22a40555fbfbb7c515382e2a01ab66803fee63e539",
}


def public(name):
    return getattr(import_module(MODULE_OF[name]), name)


def static_text(pattern):
    return "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob(pattern))


@pytest.mark.parametrize("name", MODULE_OF)
def test_a_public_name_imports(name):
    assert hasattr(import_module(MODULE_OF[name]), name)


@pytest.mark.parametrize("name", ["Move", "Travel", "Ruling", "Play", "Side", "Option", "Bond"])
def test_a_value_takes_its_fields_by_name_and_in_order(name):
    fields = {field: object() for field in PUBLIC[name]}
    for value in (public(name)(**fields), public(name)(*fields.values())):
        assert {field: getattr(value, field) for field in fields} == fields


@pytest.mark.parametrize("name", ["Game", "Rules", "Board", "Wording"])
def test_a_base_class_keeps_its_members(name):
    # A game supplies some members, which its base class only declares.
    declared = {each for base in public(name).__mro__ for each in inspect.get_annotations(base)}
    arguments = inspect.signature(public(name).__init__).parameters
    assert set(PUBLIC[name]) <= {*dir(public(name)), *declared, *arguments}


def test_the_default_hooks_can_be_called_by_a_hosts_own(rf):
    assert public("default_name")(SimpleNamespace(first_name="Ana", username="a1")) == "Ana"
    assert public("default_name")(SimpleNamespace(first_name="", username="a@example.com")) == ""
    assert public("everyone")(rf.get("/"), "ludo") is True


@pytest.mark.parametrize("name", MIGRATIONS)
def test_a_released_migration_is_unedited(name):
    source = Path(import_module(f"board_arcade.migrations.{name}").__file__).read_text("utf-8")
    assert hashlib.sha256(source.encode()).hexdigest() == MIGRATIONS[name]


def test_what_released_migrations_import_still_works():
    new_secret = import_string("board_arcade.embedding.models.new_secret")
    assert 32 <= len(new_secret()) <= 64
    assert import_string("board_arcade.catalog.searching.fold")("Parchís") == "parchis"


def test_css_variables_are_still_set_and_used():
    css = static_text("*.css")
    assert [name for name in PUBLIC["CSS variables"] if f"{name}:" not in css] == []
    assert [name for name in PUBLIC["CSS variables"] if f"var({name})" not in css] == []
    assert "[data-ba-theme" in css


def test_the_scripts_still_name_each_event_and_attribute():
    """Only a browser can show that they work, which tests/browser and tests/hosts do."""
    scripts = static_text("*.js")
    assert "board-arcade:" in scripts
    for event in PUBLIC["Events"]:
        assert re.search(rf'\("(board-arcade:)?{event.partition(":")[2]}"', scripts), event
    assert [
        name for name in PUBLIC["Frame attributes"] if name not in static_text("embed.js")
    ] == []


def test_serve_keeps_its_flags():
    parser = load_command_class(get_commands()["serve"], "serve").create_parser("", "serve")
    given = parser.parse_args(["--host", "::1", "--port", "9000"])
    assert (given.host, given.port) == ("::1", 9000)


def test_the_site_reads_its_environment_variables(tmp_path):
    pytest.importorskip("channels_redis", reason="REDIS_URL needs the cluster extra.")
    variables = {
        "ARCADE_DATA_DIR": tmp_path,
        "ARCADE_PUBLIC_URL": "https://games.example.com",
        "ARCADE_SECRET_KEY": "k" * 50,
        "DATABASE_URL": "postgres://user:password@db.invalid/games",
        "REDIS_URL": "redis://redis.invalid:6379",
        "ARCADE_PROXIES": 2,
        "ARCADE_TABLES_PER_HOUR": 7,
        "ARCADE_KEEP_MATCHES_DAYS": "forever",
        "ARCADE_BOT_DELAY": 1.5,
        "ARCADE_LOG_LEVEL": "info",
    }
    assert set(variables) == set(PUBLIC["Environment variables"])
    # Importing the settings connects to nothing.
    script = "import json, arcade.settings as s; print(json.dumps(vars(s), default=str))"
    found = json.loads(python("-c", script, cwd=tmp_path, **variables))
    assert found["BOARD_ARCADE"].items() >= {
        ("PUBLIC_URL", "https://games.example.com"),
        ("PROXIES", 2),
        ("TABLES_PER_HOUR", 7),
        ("KEEP_MATCHES_DAYS", None),
        ("BOT_DELAY", 1.5),
    }
    assert Path(found["STATIC_ROOT"]).parent == tmp_path
    assert found["SECRET_KEY"] == "k" * 50
    assert found["DATABASES"]["default"]["HOST"] == "db.invalid"
    assert "redis://redis.invalid:6379" in str(found["CHANNEL_LAYERS"])
    assert "INFO" in str(found["LOGGING"])
