"""A race's rules: a roll or a move gives a new state and events."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from ..contract.rules import BadSetup

Pieces = tuple[tuple[int, ...], ...]
"""Each seat's pieces as steps. A piece keeps its index for the whole match."""


class Move(NamedTuple):
    """A legal move of one of `seat`'s pieces. No two on offer share an origin."""

    seat: int
    piece: int
    origin: int
    target: int


class Travel(NamedTuple):
    """A piece changed place. The browser animates it according to `kind`."""

    kind: str
    seat: int
    piece: int
    origin: int
    target: int


class Ruling(NamedTuple):
    """A rule took effect without moving a piece."""

    kind: str
    seat: int
    amount: int = 0


Event = Travel | Ruling

WALK = "walk"
CAPTURED = "captured"


class Play(NamedTuple):
    """One action and what came of it. `face` is None for a move."""

    seat: int
    face: int | None
    events: tuple[Event, ...]


class Position(Protocol):
    """What every race's immutable state has."""

    @property
    def pieces(self) -> Pieces: ...

    @property
    def turn(self) -> int:
        """The seat that acts next, or that acted last once there are winners."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves to choose from. Empty when a roll is due."""

    @property
    def winners(self) -> tuple[int, ...]: ...


State = TypeVar("State", bound=Position)
Outcome = tuple[State, tuple[Event, ...]]


class Rules(ABC, Generic[State]):
    """One race's rules for a fixed number of seats and fixed options.

    The arcade calls `play_roll` and `play_move` only with what is legal.
    """

    def __init__(self, seats: int) -> None:
        self.seats = seats

    def start(self, turn: int = 0, pieces: Sequence[Sequence[int]] | None = None) -> State:
        opening = self.opening_pieces()
        if pieces is None:
            return self.arrange(turn, opening)
        if [len(own) for own in pieces] != [len(own) for own in opening]:
            raise BadSetup(
                f"The start needs {self.seats} lists of pieces with {len(opening[0])} in each."
            )
        return self.arrange(turn, tuple(tuple(own) for own in pieces))

    @abstractmethod
    def opening_pieces(self) -> Pieces: ...

    @abstractmethod
    def arrange(self, turn: int, pieces: Pieces) -> State:
        """The state with a roll due. Raises `BadSetup` for an impossible or won position."""

    @abstractmethod
    def play_roll(self, state: State, face: int) -> Outcome[State]: ...

    def play_move(self, state: State, move: Move) -> Outcome[State]:
        """Plays a legal move. Only a race whose states offer moves needs this."""
        raise NotImplementedError

    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together."""
        return tuple((seat,) for seat in range(self.seats))


class Standings(Position, Protocol):
    @property
    def placed(self) -> tuple[int, ...]:
        """The seats that have finished, in order. It stays empty unless the rest play on."""


StateWithPlaces = TypeVar("StateWithPlaces", bound=Standings)


class RulesWithPlaces(Rules[StateWithPlaces]):
    """A race that may go on after its winner, for the other places.

    It is kept apart from `Rules`, where a new name could clash with one in a host's race.
    """

    def __init__(self, seats: int, play_on: bool) -> None:
        super().__init__(seats)
        self.play_on = play_on

    def next_seat(self, seat: int, placed: tuple[int, ...]) -> int:
        seat = (seat + 1) % self.seats
        return self.next_seat(seat, placed) if seat in placed else seat

    def after_finish(self, state: StateWithPlaces) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        """The turn, the winners and the placed seats, once the seat on turn has finished."""
        if not self.play_on:
            return state.turn, (state.turn,), ()
        placed = (*state.placed, state.turn)
        if len(placed) == self.seats - 1:
            return state.turn, placed[:1], placed
        return self.next_seat(state.turn, placed), (), placed
