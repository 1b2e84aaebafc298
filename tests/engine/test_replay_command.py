"""The command as its users meet it: a process, with no database."""

import json
import os
import subprocess
import sys
import threading
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from board_arcade.engine.records.reading import MAX_CHARACTERS

COMMAND = [sys.executable, Path(__file__).parents[2] / "manage.py", "arcade_replay"]
PATIENCE = 60
GOOD = b'{"game": "snakes", "players": 2, "actions": ["roll 3"]}'


@pytest.fixture
def environment(tmp_path):
    dropped = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**kept, "ARCADE_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}


@pytest.fixture
def tracer(environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "--trace", "-"], env=environment, **pipes) as process:
        # An answer left in a buffer would otherwise hang the test.
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        yield process
        watchdog.cancel()


@pytest.fixture
def check(environment, tmp_path):
    def run(record):
        path = tmp_path / "match.json"
        path.write_text(json.dumps(record, indent=2), encoding="utf-16", newline="\r\n")
        return subprocess.run(
            [*COMMAND, path], env=environment, capture_output=True, text=True, timeout=PATIENCE
        )

    return run


def ask(process, line):
    process.stdin.write(line + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def test_each_line_is_answered_before_the_next_is_sent(tracer, tmp_path):
    for bad in (
        b"[" * 100_000,
        b"\xff\xfe",
        b"\x00\xc3",
        b"9" * 10_000,
        b"x" * (MAX_CHARACTERS + 1),
        b'{"game": "\\ud800\xe2\x80\xa8"}',
    ):
        assert ask(tracer, bad)["error"]["at"] is None
        assert ask(tracer, GOOD)["steps"][0]["pieces"] == [[22], [0]]
    assert tracer.communicate() == (b"", b"")
    assert tracer.returncode == 0
    assert not list(tmp_path.rglob("*.sqlite3*"))


def test_a_reader_that_leaves_causes_no_traceback(tracer):
    tracer.stdout.close()
    tracer.stdin.write(GOOD + b"\n")
    tracer.stdin.close()
    assert tracer.stderr.read() == b""
    assert tracer.wait() == 1


def test_a_good_record_passes_and_its_names_are_printed_safely(check, played, tmp_path):
    record = played()
    record["names"][0] = "\x1b[2J\nResult:\u202e\ud800"
    done = check(record)
    assert (done.returncode, done.stderr) == (0, "")
    assert r"Players: \x1b[2J\nResult:\u202e\ud800 (seat 0), Jos\xe9 (seat 1)" in done.stdout
    assert "The record is consistent." in done.stdout
    assert not list(tmp_path.rglob("*.sqlite3*"))


def test_an_edited_record_fails_in_one_safe_line(check, played):
    record = played()
    record["actions"][0] = "roll 6\x9b"
    done = check(record)
    assert done.returncode == 1
    assert done.stderr == (
        'CommandError: The record was changed at action 1 ("roll 6\\x9b", index 0).\n'
    )
    assert "consistent" not in done.stdout


def test_names_stay_readable_where_the_output_allows(played, tmp_path):
    path, output = tmp_path / "match.json", StringIO()
    path.write_text(json.dumps(played(stop=0)))
    call_command("arcade_replay", path, stdout=output)
    assert "José (seat 1), 上田 (seat 2)" in output.getvalue()


def test_a_record_far_longer_than_a_match_may_now_be_passes(played, tmp_path):
    endless = " ".join(
        f"{head}-1" for first in range(10, 90, 15) for head in range(first, first + 5)
    )
    path, output = tmp_path / "match.json", StringIO()
    path.write_text(json.dumps(played("snakes", stop=60_000, jumps=endless), indent=16))
    assert path.stat().st_size > 2_000_000
    call_command("arcade_replay", path, stdout=output)
    assert "every action is legal (60000 checked)" in output.getvalue()
    assert "The record is consistent." in output.getvalue()


def test_a_file_can_be_traced(tmp_path):
    path, output = tmp_path / "records.jsonl", StringIO()
    path.write_bytes(GOOD + b"\n\nnull\n" + GOOD)
    call_command("arcade_replay", "--trace", path, stdout=output)
    answers = map(json.loads, output.getvalue().splitlines())
    assert [answer["error"] is None for answer in answers] == [True, False, True]


def test_a_program_can_supply_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(GOOD)))
    call_command("arcade_replay", "--trace", "-", stdout=(output := StringIO()))
    assert json.loads(output.getvalue())["steps"][0]["pieces"] == [[22], [0]]


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(CommandError, match=f"Cannot replay .*{tmp_path.name}"):
        call_command("arcade_replay", tmp_path / name)
