"""The release step, and a web process that leaves the database to it."""

import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from arcade.management import starting

PASSWORD = "ladders before snakes"


@pytest.fixture
def release(db, monkeypatch):
    # Both would end the test's transaction. tests/hosts has the real ones.
    monkeypatch.setattr(connection, "close", lambda: None)
    monkeypatch.setattr("arcade.management.commands.release.call_command", lambda *a, **k: None)

    def release(password):
        monkeypatch.setenv("ARCADE_ADMIN_PASSWORD", password)
        call_command("release", stdout=(output := io.StringIO()))
        return output.getvalue()

    return release


def test_a_given_password_is_set_and_not_printed(release):
    assert "ladders" not in release(f"{PASSWORD}\r\n")
    admin = User.objects.get(username="admin", is_superuser=True)
    assert admin.check_password(PASSWORD)


def test_without_one_a_new_password_is_printed_once(release):
    (password,) = re.findall(r"Password: (\S+)", release(""))
    assert User.objects.get().check_password(password)
    assert release("") == ""


def test_a_later_release_neither_resets_nor_brings_back_the_admin(release):
    release(PASSWORD)
    admin = User.objects.get()
    admin.set_password("changed since")
    admin.save()
    release(PASSWORD)
    assert User.objects.get().check_password("changed since")
    User.objects.update(username="owner")
    release(PASSWORD)
    assert User.objects.get().username == "owner"


def test_a_weak_password_is_refused_without_being_repeated(release):
    with pytest.raises(CommandError, match=r"ARCADE_ADMIN_PASSWORD .* too short") as caught:
        release("hunter2")
    assert "hunter2" not in str(caught.value)
    assert not User.objects.exists()


def test_a_web_process_does_not_start_before_the_release(release):
    starting.require_migrations()
    MigrationRecorder(connection).migration_qs.filter(app="sessions").delete()
    with pytest.raises(CommandError, match="Run `board-arcade release` first"):
        starting.require_migrations()
