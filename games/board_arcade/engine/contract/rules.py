"""The pure part of a game: a state and an action give a new state and events."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

FACES = range(1, 7)


class Refused(Exception):
    """An action that changes nothing. `message` replaces the usual sentence for `code`."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code)
        self.code, self.message = code, message


class Illegal(Refused):
    """Notation that names no legal action."""

    def __init__(self, reason: str = "") -> None:
        super().__init__("illegal_action", reason)


class BadSetup(ValueError):
    """Options, seats or an opening position that the game cannot be played with."""


@dataclass(frozen=True)
class Roll:
    """The action of throwing dice."""

    dice: int = 1
    seats: tuple[int, ...] = ()
    """Whose die each one is, if they do not all belong to the seat on turn."""

    def throwers(self, turn: int) -> tuple[int, ...]:
        return self.seats or (turn,) * self.dice


class FutileRoll(Roll):
    """A roll of which no throw could be played. The table makes it without waiting."""


@dataclass(frozen=True)
class Reroll(Roll):
    """Throws `dice` again, beside the `kept` faces. It follows the choice of those at once."""

    seats: tuple[int, ...] = field(default=(), init=False, repr=False)
    kept: tuple[int, ...] = ()


@dataclass(frozen=True)
class Result:
    places: tuple[int, ...]
    """Each seat's place, from 1. Seats that tie share one."""
    scores: tuple[int, ...] | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats in first place. Empty for a draw, in which every seat is first."""
        first = tuple(seat for seat, place in enumerate(self.places) if place == 1)
        return first if len(first) < len(self.places) else ()


def places_after(placed: Sequence[int], seats: int) -> tuple[int, ...]:
    """Each seat's place, if all that are not in `placed` share the next."""
    return tuple(1 + (placed.index(n) if n in placed else len(placed)) for n in range(seats))


class HasTurn(Protocol):
    @property
    def turn(self) -> int:
        """The seat that acts next. Once the match is over, it may be any seat."""


State = TypeVar("State", bound=HasTurn)
Action = TypeVar("Action")


class Played(NamedTuple):
    """One action and what came of it. `faces` is empty unless the action was a `Roll`."""

    seat: int
    action: Any
    faces: tuple[int, ...]
    events: tuple[Any, ...]
    before: Any
    after: Any

    def dice(self) -> list[tuple[int, int]]:
        """The seat and the face of each die that was thrown."""
        throwers = self.action.throwers(self.seat) if isinstance(self.action, Roll) else ()
        return list(zip(throwers, self.faces, strict=False))


class TurnRules(ABC, Generic[State, Action]):
    """One game's rules for a fixed number of seats and fixed options.

    The arcade calls `roll` and `act` only with what is legal, through `refereeing`.
    """

    dice: int = 0
    """The most dice that are thrown at once."""

    holds_dice: bool = False
    """Whether players tap the dice to keep them, in place of a button for each way to do so."""

    record_format: int = 2

    def __init__(self, seats: int) -> None:
        self.seats = seats

    @abstractmethod
    def start(self, turn: int) -> State: ...

    @abstractmethod
    def actions(self, state: State) -> Sequence[Action | Roll]:
        """What the seat on turn may do, with at most one `Roll`. Never asked after the end."""

    @abstractmethod
    def act(self, state: State, action: Action) -> tuple[State, tuple[Any, ...]]: ...

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """How the match ended, or None while it goes on."""

    def roll(self, state: State, faces: tuple[int, ...]) -> tuple[State, tuple[Any, ...]]:
        """The state and the events after a throw. Only a game with dice needs this."""
        raise NotImplementedError

    def write(self, action: Action) -> str:
        """The action's notation, in lower case and with single spaces."""
        return str(action)

    def read(self, state: State, text: str) -> Action:
        """The legal action that `text` stands for. Raises `Illegal`."""
        for action in self.moves(state):
            if self.write(action) == text:
                return action
        raise Illegal

    def moves(self, state: State) -> list[Action]:
        """The actions other than a roll."""
        return [action for action in self.actions(state) if not isinstance(action, Roll)]

    def arrange(self, turn: int, pieces: Sequence[Sequence[int]]) -> State:
        """The state for a record that has `start.pieces`. Raises `BadSetup`."""
        raise BadSetup('This game always starts in the same way, so it takes no "start.pieces".')

    def trace(self, state: State) -> dict[str, Any]:
        """The keys that a trace gives a state, beside those that every game has."""
        return {"legal": [] if self.result(state) else list(map(self.write, self.moves(state)))}

    def tally(self, played: Played) -> Mapping[str, int]:
        """What to add to the statistics of the seat that acted."""
        return {}

    def placed(self, state: State) -> Sequence[int]:
        """In a game that goes on for places, the seats that have taken one, from the first."""
        return ()

    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together."""
        return tuple((seat,) for seat in range(self.seats))
