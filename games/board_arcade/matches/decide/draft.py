from __future__ import annotations

from functools import singledispatch
from typing import Any, NamedTuple

from board_arcade.engine.contract.rules import Refused
from board_arcade.players.identity import Players

from ..commands import Command
from ..entries import QUIET_KINDS, Entry, apply
from ..state import Match, Person, Stage


class Decision(NamedTuple):
    """Entries to append, and the match once they are committed."""

    match: Match
    entries: tuple[Entry, ...]
    sequel: Decision | None = None
    """A new table that opens in the same transaction."""


class Draft:
    """Collects the entries that answer one command. A refusal discards them all."""

    def __init__(self, match: Match, players: Players, now: float) -> None:
        self.match = match
        self.players = players
        self.now = now
        self.entries: list[Entry] = []
        self.sequel: Decision | None = None

    def add(self, kind: str, name: str | None = None, /, **data: Any) -> int:
        if self.players and kind not in QUIET_KINDS:
            data["by"] = min(self.players)
        entry = Entry(self.match.version + 1, kind, data, self.now, name)
        self.match = apply(self.match, entry)
        self.entries.append(entry)
        return entry.number

    def decision(self) -> Decision:
        return Decision(self.match, tuple(self.entries), self.sequel)

    def own_seated(self) -> list[Person]:
        if own := [person for person in self.match.seated() if person.player in self.players]:
            return own
        raise Refused("not_seated")

    def person(self, number: int) -> Person:
        if number not in self.match.people:
            raise Refused("no_such_person")
        return self.match.people[number]

    def own_person(self, number: int) -> Person:
        person = self.person(number)
        if person.player not in self.players:
            raise Refused("not_yours")
        return person

    def require_opener(self) -> None:
        if not self.match.is_opener(self.players):
            raise Refused("not_opener")

    def require_unarranged(self) -> None:
        if self.match.header.arrangement:
            raise Refused("seats_arranged")

    def require_unfinished(self) -> None:
        if self.match.stage is Stage.OVER:
            raise Refused("game_over")

    def require_lobby(self) -> None:
        self.require_unfinished()
        if self.match.stage is not Stage.LOBBY:
            raise Refused("already_started")


@singledispatch
def handle(command: Command, draft: Draft) -> None:
    """Adds a command's entries to the draft. Each kind of command registers its own function."""
    raise NotImplementedError(command)
