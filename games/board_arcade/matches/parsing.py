"""Turns a socket's message or a form into a command.

docs/contributors/protocol.md lists the fields.
Django's form fields are too lenient for JSON: they take 1.0 for a number, and a list for text.
"""

import re
from collections.abc import Mapping
from inspect import get_annotations
from typing import Any

from board_arcade.conf import settings
from board_arcade.engine.contract.game import BoardGame, TextOption
from board_arcade.engine.contract.rules import Refused

from .commands import VERBS, Command, Configure, Move
from .state import NORMAL

SWITCHED_ON = (True, "on", "true")
SWITCHED_OFF = (False, "", "false", None)
LONGEST_ACTION = 500
FIELDS = {command: get_annotations(command) for command in VERBS.values()}


def read(data: Mapping[str, object], name: str, kind: object) -> Any:
    """One field as an int, a str or a bool, from a JSON value and a form's string alike."""
    value = data.get(name, "")
    if kind is bool and (value in SWITCHED_ON or value in SWITCHED_OFF):
        return value in SWITCHED_ON
    if kind is int and isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}", value.strip()):
        return int(value)
    if type(value) is not kind:
        raise Refused("malformed")
    return value


def parse_command(data: Mapping[str, object], game: BoardGame) -> Command:
    if (command := VERBS.get(read(data, "do", str))) is None:
        raise Refused("malformed")
    if command is Configure:
        return _configure(data, game)
    if command is Move:
        return _move(data)
    return command(*[read(data, name, kind) for name, kind in FIELDS[command].items()])


def _move(data: Mapping[str, object]) -> Move:
    action = read(data, "action", str)
    if "action" not in data or len(action) > LONGEST_ACTION:
        raise Refused("malformed")
    return Move(read(data, "after", int), action)


def _configure(data: Mapping[str, object], game: BoardGame) -> Configure:
    options = {
        option.name: (read(data, f"option-{option.name}", str) or option.default)
        if option.choices
        else read(data, f"option-{option.name}", bool)
        for option in game.options
        if not isinstance(option, TextOption)
    }
    return Configure(
        options,
        read(data, "seats", int),
        read(data, "clock", int),
        listed=read(data, "listed", bool) and settings.LIST_ROOMS,
        level=read(data, "level", str) or NORMAL,
    )
