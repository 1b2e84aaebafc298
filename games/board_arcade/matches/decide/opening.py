"""Opening a table, settling its options, and starting it."""

from typing import Any

from board_arcade.engine.contract.game import Setup, TextOption
from board_arcade.engine.contract.rules import BadSetup, Refused

from .. import clocks, commands
from ..deadlines import PACES
from ..entries import Entry, first_state
from ..state import BOT, NORMAL, OPEN, Header, Match, TableSettings
from .draft import Decision, Draft, handle
from .play import begin_if_ready

PREVIEW_PLAYER = "preview"


def open_table(
    header: Header, setup: Setup, settings: TableSettings, player: str, name: str, now: float
) -> Decision:
    """A lobby with `player` in its first seat or, if they play alone, a started match."""
    draft = _opened(header, setup, settings, player, name, now)
    begin_if_ready(draft)
    return draft.decision()


def opening_match(header: Header, setup: Setup, level: str = NORMAL) -> Match:
    """A table that has not yet begun, for a page that shows one without opening it."""
    return _opened(header, setup, TableSettings(level=level), PREVIEW_PLAYER, "", 0).match


def _opened(
    header: Header, setup: Setup, settings: TableSettings, player: str, name: str, now: float
) -> Draft:
    draft = first_draft(header, setup, settings, now)
    person = draft.add("join", name, player=player)
    draft.add("seat", seats=[person, *draft.match.seats[1:]])
    draft.add("opener", person=person)
    if header.solo:
        draft.add("start")
    return draft


def first_draft(header: Header, setup: Setup, settings: TableSettings, now: float) -> Draft:
    entry = Entry(1, "configure", _choices(setup, settings), now)
    draft = Draft(first_state(header, entry), frozenset(), now)
    draft.entries.append(entry)
    return draft


def _choices(setup: Setup, settings: TableSettings) -> dict[str, Any]:
    return {
        "options": dict(setup.options),
        "seats": setup.seats,
        "colour": setup.colour,
        "house": settings._asdict(),  # The name that log format 1 gives a table's settings.
    }


@handle.register
def configure(command: commands.Configure, draft: Draft) -> None:
    draft.require_lobby()
    draft.require_opener()
    match = draft.match
    texts = (each.name for each in match.header.game.options if isinstance(each, TextOption))
    options = {**command.options, **{name: match.setup.options[name] for name in texts}}
    try:
        setup = match.header.set_up(options, command.seats)
    except BadSetup as error:
        raise Refused("impossible_options", str(error)) from error
    if any(
        setup.options.get(name) != match.setup.options.get(name) for name in match.header.locked
    ):
        raise Refused("option_locked")
    if command.clock not in clocks.on_offer(match.header.game):
        raise Refused("bad_clock")
    if command.level not in (NORMAL, *match.header.game.levels):
        raise Refused("malformed")
    if len(match.seated()) > setup.seats:
        raise Refused("too_few_seats")

    if any(holder > BOT for holder in match.seats[setup.seats :]):
        people = [person.number for person in match.seated()]
        draft.add("seat", seats=people + [OPEN] * (len(match.seats) - len(people)))
    settings = match.settings._replace(
        clock=command.clock, listed=command.listed, level=command.level
    )
    add_choices(draft, setup, settings)


def add_choices(draft: Draft, setup: Setup, settings: TableSettings) -> None:
    if _choices(setup, settings) != _choices(draft.match.setup, draft.match.settings):
        draft.add("configure", **_choices(setup, settings))


@handle.register
def set_pace(command: commands.SetPace, draft: Draft) -> None:
    draft.require_opener()
    if command.pace not in PACES:
        raise Refused("malformed")
    if command.pace != draft.match.settings.pace:
        draft.add("pace", pace=command.pace)


@handle.register
def start(command: commands.Start, draft: Draft) -> None:
    draft.require_lobby()
    draft.require_opener()
    draft.add("start")
    begin_if_ready(draft)
