"""Snakes and Ladders. Without house rules a six earns nothing, and 100 needs an exact roll."""

from typing import NamedTuple

from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.rules import (
    WALK,
    Event,
    Move,
    Outcome,
    Pieces,
    RulesWithPlaces,
    Ruling,
    Travel,
)

from .layouts import GOAL, STANDARD, START, Layout, landing

CLIMB = "climb"
SLIDE = "slide"
OVERSHOOT = "overshoot"
ROLL_AGAIN = "roll_again"


class Race(NamedTuple):
    pieces: Pieces
    turn: int
    winners: tuple[int, ...] = ()
    placed: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()


class SnakesRules(RulesWithPlaces[Race]):
    def __init__(
        self,
        seats: int,
        layout: Layout = STANDARD,
        *,
        six_again: bool = False,
        bounce: bool = False,
        play_on: bool = False,
    ) -> None:
        super().__init__(seats, play_on)
        self.layout, self.jumps = layout, layout.jumps
        self.six_again, self.bounce = six_again, bounce

    def opening_pieces(self) -> Pieces:
        return ((START,),) * self.seats

    def arrange(self, turn: int, pieces: Pieces) -> Race:
        for seat, (square,) in enumerate(pieces):
            if square == GOAL:
                raise BadSetup(f"The start is already won by seat {seat}.")
            if not START <= square < GOAL:
                raise BadSetup(f"Seat {seat} starts on {square}, but squares run from 0 to 100.")
        return Race(pieces, turn)

    def play_roll(self, state: Race, face: int) -> Outcome[Race]:
        seat = state.turn
        end, events = self.journey(seat, state.pieces[seat][0], face)
        pieces = (*state.pieces[:seat], (end,), *state.pieces[seat + 1 :])
        if end == GOAL:
            return Race(pieces, *self.after_finish(state)), events
        if face == 6 and self.six_again:
            return Race(pieces, seat, (), state.placed), (*events, Ruling(ROLL_AGAIN, seat))
        return Race(pieces, self.next_seat(seat, state.placed), (), state.placed), events

    def journey(self, seat: int, origin: int, face: int) -> tuple[int, tuple[Event, ...]]:
        """Where the counter comes to rest, and how it gets there."""
        if (stop := landing(origin, face, self.bounce)) is None:
            return origin, (Ruling(OVERSHOOT, seat, origin),)
        events: tuple[Event, ...] = (Travel(WALK, seat, 0, origin, min(origin + face, GOAL)),)
        if origin + face > GOAL:
            events += (Travel(WALK, seat, 0, GOAL, stop),)
        end = self.jumps.get(stop, stop)
        if end != stop:
            events += (Travel(CLIMB if end > stop else SLIDE, seat, 0, stop, end),)
        return end, events
