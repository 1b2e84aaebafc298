"""Reads the site's data folder and environment variables."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_folder() -> Path:
    folder = Path(variable("ARCADE_DATA_DIR") or "data").expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set ARCADE_DATA_DIR to a folder "
            "that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file means that workers starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:
                path.write_text(Path(draft.name).read_text())
    return path.read_text().strip()


def public_url() -> SplitResult | None:
    if not (text := variable("ARCADE_PUBLIC_URL")):
        return None
    try:
        url = urlsplit(text.lower().rstrip("/"))
        extras = url.path or url.query or url.fragment or url.username
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not extras:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"ARCADE_PUBLIC_URL must look like https://games.example.com, not {text!r}."
    )


def seconds(name: str) -> float | None:
    if not (text := variable(name)):
        return None
    try:
        if 0 <= (value := float(text)) <= 60:
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be 0 to 60 seconds, such as 0.8, not {text!r}.")


def days(name: str, default: int) -> int | None:
    text = variable(name).lower() or str(default)
    if text == "forever":
        return None
    if text.isdecimal() and len(text) < 6 and int(text):
        return int(text)
    raise ImproperlyConfigured(f"{name} must be a number of days or 'forever', not {text!r}.")


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "arcade.sqlite3",
    }
    if url := variable("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            # The value may hold a password, so it is not repeated.
            raise ImproperlyConfigured(
                "DATABASE_URL must look like postgres://user:password@host/name."
            ) from None
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        options.update(
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            transaction_mode="IMMEDIATE",
            timeout=20,
        )
    elif config["ENGINE"].endswith("postgresql"):
        # Under ASGI, persistent connections leak and new ones are slow. A pool has neither fault.
        options["pool"] = {"min_size": 2, "max_size": 12}
        config["CONN_HEALTH_CHECKS"] = True
    return config
