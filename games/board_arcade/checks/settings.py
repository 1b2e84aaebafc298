from collections.abc import Iterator
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error
from django.utils.module_loading import import_string

from board_arcade.conf import Settings
from board_arcade.engine.contract.game import BoardGame

SETTINGS = {field.name: field for field in fields(Settings)}


def check_settings(**kwargs: Any) -> list[CheckMessage]:
    chosen = getattr(settings, "BOARD_ARCADE", {})
    if not isinstance(chosen, dict):
        hint = 'Write it like BOARD_ARCADE = {"BOT_DELAY": 0.5}, or leave it out.'
        return [Error("BOARD_ARCADE must be a dict.", hint, id="board_arcade.E001")]
    return [error for name, value in chosen.items() for error in _faults(name, value)]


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
        for path in [value] if isinstance(value, str) else value:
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
