"""Everything that can be asked of a table, by a socket, a form, a timer or an admin."""

from collections.abc import Mapping
from dataclasses import dataclass

from board_arcade.players.identity import Players

from .state import NORMAL, Header


class Command:
    pass


@dataclass(frozen=True)
class Roll(Command):
    after: int


@dataclass(frozen=True)
class MovePiece(Command):
    after: int
    origin: int


@dataclass(frozen=True)
class Seed(Command):
    seed: str


@dataclass(frozen=True)
class Resume(Command):
    """Take a seat back from the bot that kept it after the clock ran out."""


@dataclass(frozen=True)
class React(Command):
    key: str


@dataclass(frozen=True)
class Join(Command):
    """Sit down, or wait for a seat if there is none. `another` shares the device."""

    player: str
    name: str
    another: bool = False


@dataclass(frozen=True)
class Rename(Command):
    person: int
    name: str


@dataclass(frozen=True)
class Sit(Command):
    person: int
    seat: int


@dataclass(frozen=True)
class GiveSeat(Command):
    person: int
    seat: int


@dataclass(frozen=True)
class SetBot(Command):
    seat: int
    present: bool


@dataclass(frozen=True)
class Remove(Command):
    person: int


@dataclass(frozen=True)
class Leave(Command):
    """Give up every seat of this device for good."""


@dataclass(frozen=True)
class Configure(Command):
    options: Mapping[str, object]
    seats: int
    clock: int
    listed: bool
    level: str = NORMAL


@dataclass(frozen=True)
class SetPace(Command):
    pace: str


@dataclass(frozen=True)
class Start(Command):
    pass


@dataclass(frozen=True)
class Rematch(Command):
    sequel: Header


@dataclass(frozen=True)
class Stop(Command):
    """An admin ends the table."""


@dataclass(frozen=True)
class BlankName(Command):
    """An admin erases a person's name."""

    person: int


@dataclass(frozen=True)
class Tick(Command):
    """Do whatever is due. Repeating it is harmless."""

    here: Players
    """The players whom the caller can see."""
    leases: Mapping[str, float] | None = None
    """Until when each player counts as present, freshly read. Without it nobody is marked away."""
    hurry: bool = False
    """Skip the bots' delay."""
