"""The names in each `public.json`, which are that release's rows of docs/site-owners/public.md."""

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

RELEASES = {
    path.parent.name: read_json(path)
    for path in sorted(Path(__file__).parent.glob("*/public.json"))
}
# Each row, with every name that any release gave it.
PUBLIC = {
    kind: list(dict.fromkeys(name for rows in RELEASES.values() for name in rows.get(kind, ())))
    for release in RELEASES.values()
    for kind in release
}
IMPORTS = [(kind, name) for kind in PUBLIC if "board_arcade." in kind for name in PUBLIC[kind]]
MODULE_OF = {name: module for module, name in IMPORTS}
VALUES = [
    *("Move", "Travel", "Ruling", "Play", "Side", "Option", "Bond"),
    *("Roll", "Result", "Played", "Piece", "Motion", "Mark", "Area", "Bot"),
]
BASES = ["Game", "Rules", "Board", "Wording", "BoardGame", "TurnRules", "Presenter", "TextOption"]
FUNCTIONS = [
    *("finished_matches", "read_signed_result", "open_table"),
    *("matches_of", "leaderboard", "export"),
]
MIGRATIONS = {
    "0001": "ffed8013821d4de85ee574ecaac7a891b71664dadaa393fc2f5ba6eb597b5611",
    "0002": "52e3fa81d1c7c1d89e4abf22a40555fbfbb7c515382e2a01ab66803fee63e539",
    "0003": "aff5ae0d5da49655be599c0ea0b93353216f32cfb9bc5a1a7525c687780b4f33",
    "0004": "7e48b1ea8f5ac9c6a024d8a9079539b80e6a39fb45749b8cc9e336d5468ae5c2",
    "0005": "c87499b8b1b144d318112b85c01a851035fadcb548f5415e7f00f895fb811071",
    "0006": "9b466ec6bfd3a2308b57a444bd5be794cdb1361fcd594e1793a1eaf7fd14e4ac",
    "0007": "815012e1f3371a2d14fe3a933c07eab7f9eea71bd674b87ca831e505d4657fd4",
    "0008": "288d0b10d0fb6657e816cd35d0c04b74f30512ec5d38c145e49421df61452cd1",
    "0009": "64680fdb852c77f6c04f6cbce8db3e96304c1caecca670b9229529155653ace0",
    "0010": "212081d5b88408f8b9ae2310150e425de588fb9b5b674e6beafc86b3b2084897",
    "0011": "75c6e9cb74c982a43fe453fb0ebadc0a7f90e52a8a74a18861e8e2843f96da98",
    "0012": "7b45da50bd7bdbe8c91847333e340b44ee5be0e488164087423cc01628220cb8",
}


def public(name):
    return getattr(import_module(MODULE_OF[name]), name)


def in_each_release(names):
    """The order of a row counts, so each release's own is tried."""
    found = [(release, name) for release in RELEASES for name in names if name in RELEASES[release]]
    return pytest.mark.parametrize(("release", "name"), found)


def row_of(name):
    """For a row whose first cell goes on after the name."""
    (kind,) = (kind for kind in PUBLIC if kind.startswith(f"{name}`, "))
    return PUBLIC[kind]


def static_text(pattern):
    return "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob(pattern))


@pytest.mark.parametrize(("module", "name"), IMPORTS)
def test_a_public_name_imports(module, name):
    assert getattr(import_module(module), name) is public(name)


@in_each_release(VALUES)
def test_a_value_takes_its_fields_by_name_and_in_order(release, name):
    fields = {field: object() for field in RELEASES[release][name]}
    for value in (public(name)(**fields), public(name)(*fields.values())):
        assert {field: getattr(value, field) for field in fields} == fields


def test_steps_and_options_take_their_later_fields_by_name():
    fields = {field: object() for field in row_of("Step")}
    label, action, *later = fields
    step = public("Step")(fields[label], fields[action], **{each: fields[each] for each in later})
    assert {field: getattr(step, field) for field in fields} == fields
    assert public("Option")("rain", "Rain", "", False, house_rule=True).house_rule


@in_each_release(FUNCTIONS)
def test_a_function_takes_its_arguments_by_name_and_needs_no_others(release, name):
    inspect.signature(public(name)).bind(**dict.fromkeys(RELEASES[release][name]))


def test_check_game_and_with_arcade_take_their_later_arguments_by_name():
    inspect.signature(public("check_game")).bind(None, **dict.fromkeys(row_of("check_game")[1:]))
    inspect.signature(public("with_arcade")).bind(None, queue_requests=True)


@pytest.mark.parametrize("name", BASES)
def test_a_base_class_keeps_its_members(name):
    # A game supplies some members, which its base class only declares.
    declared = {each for base in public(name).__mro__ for each in inspect.get_annotations(base)}
    arguments = inspect.signature(public(name).__init__).parameters
    assert set(PUBLIC[name]) <= {*dir(public(name)), *declared, *arguments}


def test_the_default_hooks_can_be_called_by_a_hosts_own(rf):
    assert public("default_name")(SimpleNamespace(first_name="Ana", username="a1")) == "Ana"
    assert public("default_name")(SimpleNamespace(first_name="", username="a@example.com")) == ""
    assert public("everyone")(rf.get("/"), "ludo") is True


@pytest.mark.parametrize("name", PUBLIC["Migrations"])
def test_a_released_migration_is_unedited(name):
    source = Path(import_module(f"board_arcade.migrations.{name}").__file__).read_text("utf-8")
    assert hashlib.sha256(source.encode()).hexdigest() == MIGRATIONS[name[:4]]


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
    given = parser.parse_args(["--host", "::1", "--port", "9000", "--server", "uvicorn"])
    assert (given.host, given.port, given.server) == ("::1", 9000, "uvicorn")


@pytest.mark.parametrize(
    ("name", "argument"), [("arcade_language", "fr"), ("copy_sqlite", "old.sqlite3")]
)
def test_a_command_takes_one_argument_or_none(name, argument):
    parser = load_command_class(get_commands()[name], name).create_parser("", name)
    assert parser.parse_args([argument]) != parser.parse_args([])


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
