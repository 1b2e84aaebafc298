"""Snakes and Ladders: any face enters, a six earns nothing, and 100 needs an exact roll."""

from collections.abc import Mapping
from typing import NamedTuple

from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.rules import WALK, Event, Move, Outcome, Pieces, Rules, Ruling, Travel

START = 0
GOAL = 100

CLIMB = "climb"
SLIDE = "slide"
OVERSHOOT = "overshoot"


class Layout(NamedTuple):
    ladders: Mapping[int, int]
    snakes: Mapping[int, int]


LAYOUT = Layout(
    ladders={3: 22, 8: 30, 28: 47, 36: 57, 39: 60, 51: 72, 63: 81, 75: 96},
    snakes={17: 4, 34: 13, 44: 19, 49: 32, 62: 43, 66: 45, 88: 53, 92: 71, 97: 78},
)


class Race(NamedTuple):
    pieces: Pieces
    turn: int
    winners: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()


class SnakesRules(Rules[Race]):
    def __init__(self, seats: int, layout: Layout = LAYOUT) -> None:
        super().__init__(seats)
        self.layout = layout
        self.jumps = {**layout.ladders, **layout.snakes}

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
        (origin,) = state.pieces[seat]
        following = (seat + 1) % self.seats
        landing = origin + face
        if landing > GOAL:
            return Race(state.pieces, following), (Ruling(OVERSHOOT, seat, origin),)

        events: tuple[Event, ...] = (Travel(WALK, seat, 0, origin, landing),)
        end = self.jumps.get(landing, landing)
        if end != landing:
            events += (Travel(CLIMB if end > landing else SLIDE, seat, 0, landing, end),)
        pieces = (*state.pieces[:seat], (end,), *state.pieces[seat + 1 :])
        if end == GOAL:
            return Race(pieces, seat, winners=(seat,)), events
        return Race(pieces, following), events
