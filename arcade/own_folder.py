"""The owner's folder, ARCADE_SITE_DIR: their settings, templates, static files and translations."""

import sys
import traceback
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from . import environment

Settings = dict[str, Any]

FOLDERS = ("templates", "static", "locale", "arcade_translations")


def find() -> Path | None:
    if not (text := environment.variable("ARCADE_SITE_DIR")):
        return None
    folder = Path(text).expanduser().resolve()
    try:
        names = [each.name for each in folder.iterdir()]
    except OSError as error:
        raise ImproperlyConfigured(
            f"ARCADE_SITE_DIR must name a folder. Cannot read {folder} ({error.strerror})."
        ) from error
    for name in names:
        for meant in FOLDERS if (folder / name).is_dir() else ["settings.py"]:
            if meant not in names and _is_slip_for(meant, name):
                raise ImproperlyConfigured(
                    f"{folder / name} would be ignored. In ARCADE_SITE_DIR, name it {meant}."
                )
    return folder


def _is_slip_for(meant: str, name: str) -> bool:
    """Whether a letter is missing, extra or out of place. A module such as strings.py is not."""
    # Notepad adds ".txt" unseen.
    typed, meant = (x.lower().removesuffix(".txt").removesuffix(".py") for x in (name, meant))
    return sorted(typed) == sorted(meant) or SequenceMatcher(None, typed, meant).ratio() >= 0.9


def add_to(settings: Settings, folder: Path) -> None:
    """Puts the folder's files before ours, and then runs its settings.py on top of `settings`."""
    settings["TEMPLATES"][0]["DIRS"].insert(0, folder / "templates")
    if (folder / "static").is_dir():
        settings["STATICFILES_DIRS"].insert(0, folder / "static")
    settings["LOCALE_PATHS"] = [folder / "locale", folder / "arcade_translations/locale"]
    # For the owner's games and hooks. It is last, so that no file of theirs hides a package.
    sys.path.append(str(folder))
    if (file := folder / "settings.py").exists():
        ours = _settings_in(settings)
        theirs = _run(file, {**ours, "BASE_DIR": folder})
        _refuse_misspelt(file, theirs, {**_settings_in(vars(global_settings)), **ours})
        _refuse_unknown_zone(file, theirs.get("TIME_ZONE"))
        # A new dict, as the manual writes it for Django hosts, must not drop the variables' keys.
        if isinstance(theirs.get("BOARD_ARCADE"), dict):
            theirs["BOARD_ARCADE"] = {**ours["BOARD_ARCADE"], **theirs["BOARD_ARCADE"]}
        settings.update(theirs)


def _settings_in(names: dict[str, Any]) -> Settings:
    return {name: value for name, value in names.items() if name.isupper()}


def _run(file: Path, settings: Settings) -> Settings:
    names = {**settings, "__file__": str(file), "__name__": "own_settings"}
    # The faults below leave out the text of the line, which may hold a secret.
    try:
        exec(compile(file.read_bytes(), file, "exec"), names)
    except SyntaxError as error:
        raise ImproperlyConfigured(f"{error.filename}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        where = f"{file}{''.join(lines[-1:])}"
        raise ImproperlyConfigured(f"{where}: {type(error).__name__}: {error}") from None
    return _settings_in(names)


def _refuse_misspelt(file: Path, theirs: Settings, known: Settings) -> None:
    """Django would silently ignore a TIMEZONE or an ALLOWED_HOST."""
    by_letters = {_letters(name): name for name in known}
    for name in theirs.keys() - known.keys():
        if meant := by_letters.get(_letters(name)):
            raise ImproperlyConfigured(f"{file} sets {name}. The setting is called {meant}.")


def _refuse_unknown_zone(file: Path, zone: object) -> None:
    try:
        ZoneInfo(str(zone))
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{file} sets TIME_ZONE to {zone!r}. Write the name of a zone, such as 'Europe/Madrid'."
        ) from None


def _letters(name: str) -> str:
    return name.replace("_", "").removesuffix("S")
