import logging
import os
import re
import resource
import subprocess
import sys
import tomllib

import pytest
from django.core.exceptions import ImproperlyConfigured

from arcade import cli, environment, logs
from arcade.management import starting
from board_arcade.players.passes import Pass
from tests.support.manual import example, manual
from tests.support.servers import ROOT

CODE = "ABCDE23456"


def test_the_documented_settings_pass_the_deployment_check(tmp_path):
    documented = dict(
        x.split("=") for x in example("operators/deployment.md", "/etc/board-arcade.env").split()
    )
    env = {"PATH": os.environ["PATH"], **documented, "ARCADE_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    assert "no issues (4 silenced)" in done.stdout, done.stderr


def test_every_variable_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "arcade").rglob("*.py"))
    names = set(re.findall(r'"(ARCADE_[A-Z_]+|[A-Z]+_URL|PORT)"', source))
    names -= {"PUBLIC_URL", "ARCADE_SENDS_MAIL"}
    assert "REDIS_URL" in names
    assert [name for name in names if f"`{name}`" not in manual("operators/deployment.md")] == []


def test_health(db, client):
    response = client.get("/health/")
    assert (response.status_code, response.json()) == (200, {"database": "ok", "redis": "unused"})


def test_a_shared_key_replaces_the_file(monkeypatch, tmp_path):
    monkeypatch.setenv("ARCADE_SECRET_KEY", "k" * 50)
    assert environment.secret_key(tmp_path) == "k" * 50
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "read", "words"),
    [
        ("ARCADE_SECRET_KEY", "hunter2", environment.secret_key, "at least 50"),
        ("ARCADE_PROXIES", "-1", lambda _: environment.count("ARCADE_PROXIES"), "whole number"),
        ("ARCADE_LOG_LEVEL", "loud", lambda _: environment.log_level(), "info, warning"),
        ("REDIS_URL", ":hunter2@host", lambda _: environment.redis_url(), "must look like"),
        ("REDIS_URL", "redis://:hunter2@host", lambda _: environment.redis_url(), "[cluster]"),
        ("DATABASE_URL", "postgres://a:hunter2@host/b", environment.database, "[cluster]"),
        ("REDIS_URL", "redis://:hunter2/x@host", lambda _: environment.redis_url(), "%2F"),
        ("DATABASE_URL", "postgres://a:12/hunter2@host/b", environment.database, "%2F"),
        ("DATABASE_URL", "postgres://a:12?hunter2@host/b", environment.database, "%3F"),
        ("DATABASE_URL", "mysql://a:hunter2@host/b", environment.database, "[mysql]"),
    ],
)
def test_a_value_that_cannot_work_is_explained(monkeypatch, tmp_path, name, value, read, words):
    monkeypatch.setenv(name, value)
    monkeypatch.setattr(environment, "find_spec", lambda module: None)
    with pytest.raises(ImproperlyConfigured, match=name) as caught:
        read(tmp_path)
    assert words in str(caught.value)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("read", [environment.secret_key, environment.database])
def test_a_folder_that_cannot_be_written_leads_to_both_remedies(monkeypatch, read):
    for name in ("DATABASE_URL", "ARCADE_SECRET_KEY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ImproperlyConfigured, match=r"DATA_DIR .* DATABASE_URL and ARCADE_SECRET"):
        read(ROOT / "manage.py" / "data")


@pytest.mark.parametrize("word", ["--version", "version"])
def test_the_version_is_ours_and_needs_no_settings(monkeypatch, capsys, word):
    monkeypatch.setattr(sys, "argv", ["board-arcade", word])
    monkeypatch.setattr(cli, "settings", None)
    cli.main()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out == f"{project['version']}\n"


def test_a_refused_host_name_is_one_line_that_names_the_variable(client, caplog):
    client.get("/", headers={"Host": "other.test"})
    (line,) = logs.RedactingFormatter().format(caplog.records[0]).splitlines()
    assert line.endswith("add 'other.test' to ARCADE_ALLOWED_HOSTS.")


def test_the_limit_on_open_files_is_raised():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        starting.allow_many_sockets()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= min(10_240, before[1] % 2**63)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def warning(text, **fields):
    return logging.makeLogRecord({"name": "x", "levelno": logging.WARNING, "msg": text, **fields})


@pytest.mark.parametrize(
    ("line", "private"),
    [
        ("Internal Server Error: /tables/{}/act/", CODE),
        ("Not Found: /tables/{}", "abcde-23456"),
        ("NoSuchTable: {}", CODE),
        ("uri=/join/?{}", f"code={CODE.lower()}"),
        ("Bad pass {}", Pass(CODE, frozenset(), "en").sign()),
        ("Bad voucher {}", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2lnbmVk"),
        ("Cannot reach redis://{}@host", ":hunter2"),
        ("Cannot reach smtp://{}@host", "me@example.com:hunter2"),
        ("Forbidden: /reset-password/{}", "MQ/dg1b2c-0f0f/"),
        ("null value\nDETAIL:{}", " Failing row contains (1, \\x00ff)"),
    ],
    ids=["path", "typed", "code", "query", "pass", "jwt", "password", "mail", "reset", "row"],
)
def test_the_log_hides_what_opens_doors(line, private):
    assert logs.RedactingFormatter().format(warning(line.format(private))) == line.format(
        logs.HIDDEN
    )


def test_a_flood_of_warnings_is_counted():
    repeats = logs.RepeatFilter()
    passed = [repeats.filter(warning("Down", created=0)) for _ in range(25)]
    assert sum(passed) == logs.LINES_OF_A_KIND
    assert repeats.filter(warning("Another kind", created=0, lineno=7))
    assert repeats.filter(later := warning("Down", created=logs.WINDOW_SECONDS))
    assert logs.RedactingFormatter().format(later) == "Down (15 more like this were left out)"
