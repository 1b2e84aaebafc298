"""Rules for a race that may go on after its winner, for the other places."""

from typing import Protocol, TypeVar

from .rules import Position, Rules


class Standings(Position, Protocol):
    @property
    def placed(self) -> tuple[int, ...]:
        """The seats that have finished, in order. It stays empty unless the rest play on."""


State = TypeVar("State", bound=Standings)


class RulesWithPlaces(Rules[State]):
    """Not part of `Rules`, where a new name could clash with one in a host's race."""

    def __init__(self, seats: int, play_on: bool) -> None:
        super().__init__(seats)
        self.play_on = play_on

    def next_seat(self, seat: int, placed: tuple[int, ...]) -> int:
        seat = (seat + 1) % self.seats
        return self.next_seat(seat, placed) if seat in placed else seat

    def after_finish(self, state: State) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        """The turn, the winners and the placed seats, once the seat on turn has finished."""
        if not self.play_on:
            return state.turn, (state.turn,), ()
        placed = (*state.placed, state.turn)
        if len(placed) == self.seats - 1:
            return state.turn, placed[:1], placed
        return self.next_seat(state.turn, placed), (), placed
