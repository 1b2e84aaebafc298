"""Reads records from bytes, checks their shape and sets up the matches that they describe."""

import io
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TextIO, TypeVar

from ..contract import refereeing
from ..contract.game import BoardGame, Setup
from ..contract.rules import BadSetup
from ..registry import installed_games

# Room for millions of actions, since earlier releases let a match go on without end.
MAX_CHARACTERS = 100_000_000
MAX_DIGITS = 18
BOM = "\ufeff"

KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}

Kind = TypeVar("Kind")
Games = Mapping[str, BoardGame]
"""The games that a record may name, when they are not the installed ones."""


class BadRecord(ValueError):
    """A record that cannot be read or that fails a check. The message says why."""


class Record(NamedTuple):
    setup: Setup
    first_turn: int
    pieces: list[list[int]] | None
    start: Any
    """The state that `first_turn` and `pieces` give."""
    actions: list[object]
    """The actions as they are written. Each is checked only when it is played."""


def as_text(stream: Any) -> io.TextIOWrapper:
    """A binary stream as text, in UTF-8 or UTF-16 as an editor or a shell saved it."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(2)[:2]), "replace", "\n")


def read_document(text: TextIO) -> str:
    """The whole input, or just enough of it to show that it is too long."""
    return text.read(MAX_CHARACTERS + 1)


def read_documents(text: TextIO) -> Iterator[str]:
    """Each line that is not blank, or all of a file that holds one indented record."""
    if text.seekable():
        position = text.tell()
        try:
            parse(whole := read_document(text))
        except BadRecord:
            text.seek(position)
        else:
            yield whole
            return
    while line := text.readline(MAX_CHARACTERS + 1):
        if len(line) > MAX_CHARACTERS or line.replace(BOM, "").strip():
            yield line.removesuffix("\n")
        # A line that is too long has been cut, and the rest of it is no new line.
        while len(line) > MAX_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MAX_CHARACTERS + 1)


def parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise BadRecord(f"The record is longer than the limit of {MAX_CHARACTERS:,} characters.")
    text = text.lstrip(BOM)
    if not text.strip():
        raise BadRecord("The record is empty.")
    try:
        fields = json.loads(text, parse_int=_number)
    except json.JSONDecodeError as error:
        raise BadRecord(
            f"The record is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg})."
        ) from error
    except RecursionError as error:
        raise BadRecord("The record is nested too deeply.") from error
    if not isinstance(fields, dict):
        raise BadRecord(f"A record is a JSON object, not {quoted(fields)}.")
    return fields


def read_record(fields: Mapping[str, object], games: Games | None = None) -> Record:
    games = games or installed_games()
    name = expect(fields.get("game"), str, "game")
    if name not in games:
        raise BadRecord(f"There is no game {quoted(name)}. Known games: {', '.join(games)}.")
    players = expect(fields.get("players"), int, "players")
    actions = expect(fields.get("actions"), list, "actions")
    version = _version(fields, games[name])
    try:
        setup = games[name].set_up(_options(fields.get("options")), players, version=version)
        turn, pieces = _start(fields.get("start"))
        return Record(setup, turn, pieces, refereeing.start(setup.turns, turn, pieces), actions)
    except BadSetup as error:
        raise BadRecord(clipped(str(error), 240)) from error


def expect(value: object, kind: type[Kind], name: str) -> Kind:
    if value is None:
        raise BadRecord(f'"{name}" is missing or null: it must be {KINDS[kind]}.')
    # Python counts True as an integer, and JSON does not.
    if isinstance(value, bool) or not isinstance(value, kind):
        raise BadRecord(f'"{name}" must be {KINDS[kind]}, not {quoted(value)}.')
    return value


def expect_list(value: object, kind: type[Kind], name: str) -> list[Kind]:
    items = expect(value, list, name)
    return [expect(item, kind, f"{name}[{index}]") for index, item in enumerate(items)]


def quoted(value: object) -> str:
    """A short form of any JSON value, for a message."""
    if isinstance(value, dict | list):
        return KINDS[type(value)]
    return clipped(json.dumps(value, ensure_ascii=False), 60)


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}..."


def _number(digits: str) -> int | float:
    # int() raises on thousands of digits. As a float, the number is refused only where it counts.
    return int(digits) if len(digits) <= MAX_DIGITS else float(digits)


def _version(fields: Mapping[str, object], game: BoardGame) -> int:
    version = expect(fields.get("rules", game.version), int, "rules")
    if not min(1, game.version) <= version <= game.version:
        raise BadRecord(
            f"The match was played under version {version} of the rules, but version "
            f"{game.version} is installed."
        )
    return version


def _options(value: object) -> dict[str, object]:
    options = {} if value is None else expect(value, dict, "options")
    for name, choice in options.items():
        if not isinstance(choice, str | bool):
            raise BadRecord(f"The option {quoted(name)} cannot be {quoted(choice)}.")
    return options


def _start(value: object) -> tuple[int, list[list[int]] | None]:
    start = {} if value is None else expect(value, dict, "start")
    if unknown := sorted(start.keys() - {"turn", "pieces"}):
        raise BadRecord(f'"start" takes "turn" and "pieces", not {quoted(unknown[0])}.')
    turn, pieces = start.get("turn"), start.get("pieces")
    if pieces is not None:
        pieces = [
            expect_list(steps, int, f"start.pieces[{seat}]")
            for seat, steps in enumerate(expect(pieces, list, "start.pieces"))
        ]
    return 0 if turn is None else expect(turn, int, "start.turn"), pieces
