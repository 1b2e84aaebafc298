"""Uses a visitor's untouched table again, so that pressing Play twice does not open two."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from board_arcade.engine.contract.game import Options, Setup
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.matches.state import Header, Match
from board_arcade.players.identity import Players
from board_arcade.storage import notices, queries, reading, store
from board_arcade.storage.damage import Damaged
from board_arcade.storage.models import Participant


class Choices(NamedTuple):
    options: Options
    seats: int
    colour: int
    level: str

    @classmethod
    def of(cls, setup: Setup, level: str) -> Self:
        return cls(setup.options, setup.seats, setup.colour, level)


def solo_match(players: Players, header: Header, wanted: Choices, name: str) -> Match | None:
    """A match with no action yet that is just like the one that would be opened."""
    for match in _matches(players, header):
        if _fits(match, header, wanted) and list(match.names.values()) == [name]:
            return match
    return None


def end_others(players: Players, kept: Match) -> None:
    """Ends the listing's other solo matches that have no action."""
    for match in _matches(players, kept.header):
        _run_unless_changed(match, commands.Leave(), players)


def room(players: Players, header: Header, wanted: Choices, last_wanted: Choices) -> Match | None:
    """A room where the visitor still waits alone. It is never ended, as its link may be out.

    It takes on the new choices, unless its own were made in the lobby and not beside Play.
    """
    for match in _matches(players, header):
        if _fits(match, header, wanted):
            return match
        if _fits(match, header, last_wanted):
            clock, listed = match.settings.clock, match.settings.listed
            change = commands.Configure(wanted.options, wanted.seats, clock, listed, wanted.level)
            return _run_unless_changed(match, change, players)
    return None


def _matches(players: Players, header: Header) -> list[Match]:
    # Most visitors sit at no other table, and this is far quicker to ask.
    if not Participant.objects.filter(player__in=list(players)).exclude(table=header.id).exists():
        return []
    tables = queries.untouched_tables(players, header.solo).filter(listing=header.listing)
    matches = []
    for code in tables.exclude(pk=header.id).values_list("code", flat=True):
        with suppress(Damaged, reading.NoSuchTable):
            matches.append(reading.load(code))
    # Another tab may have played since the query.
    return [match for match in matches if not match.actions]


def _fits(match: Match, header: Header, choices: Choices) -> bool:
    """Whether a match has these choices, and its listing and game are still as they were."""
    same_table = replace(match.header, id=header.id, code=header.code, secret=header.secret)
    return same_table == header and Choices.of(match.setup, match.settings.level) == choices


def _run_unless_changed(match: Match, command: commands.Command, players: Players) -> Match | None:
    """Runs a command, but gives up if someone has played or joined meanwhile."""
    with suppress(store.Conflict, Refused):
        with Guard(match.header):
            decision = decide(match, command, players, time.time())
        store.append([decision])
        notices.announce_on_commit(match.header.id, decision.match.version)
        return decision.match
    return None
