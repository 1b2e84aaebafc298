"""Gives a race's rules the form of any game's.

This wraps them, because a base class's new names could clash with those of a host's race.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..contract.rules import Illegal, Played, Refused, Result, Roll, TurnRules, places_after
from .rules import CAPTURED, Move, Outcome, Position, Rules, RulesWithPlaces

ROLL = (Roll(),)
MOVE = re.compile(r"move (-?[0-9]{1,9})")


@dataclass(frozen=True)
class RaceResult(Result):
    """A result that names its winners, since a race is never drawn, even if every seat has won."""

    named: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        return self.named


class RaceTurns(TurnRules[Position, Move]):
    dice = 1
    record_format = 1

    def __init__(self, race: Rules[Any], seats: int) -> None:
        super().__init__(seats)
        self.race = race
        self.plays_on = isinstance(race, RulesWithPlaces) and race.play_on

    def start(self, turn: int) -> Any:
        return self.race.start(turn)

    def arrange(self, turn: int, pieces: Sequence[Sequence[int]]) -> Any:
        return self.race.start(turn, pieces)

    def actions(self, state: Position) -> Sequence[Move | Roll]:
        return state.moves or ROLL

    def roll(self, state: Position, faces: tuple[int, ...]) -> Outcome[Position]:
        return self.race.play_roll(state, faces[0])

    def act(self, state: Position, action: Move) -> Outcome[Position]:
        return self.race.play_move(state, action)

    def result(self, state: Position) -> Result | None:
        if not state.winners:
            return None
        places = tuple(1 if seat in state.winners else 2 for seat in range(self.seats))
        if placed := self.placed(state):
            places = places_after(placed, self.seats)
        return RaceResult(places, named=tuple(state.winners))

    def placed(self, state: Any) -> Sequence[int]:
        return state.placed if self.plays_on else ()

    def write(self, action: Move) -> str:
        return f"move {action.origin}"

    def read(self, state: Position, text: str) -> Move:
        if not (found := MOVE.fullmatch(text)):
            raise Illegal
        origin = int(found[1])
        for move in state.moves:
            if move.origin == origin:
                return move
        raise Refused("illegal_move" if state.moves else "roll_expected")

    def trace(self, state: Position) -> dict[str, Any]:
        return {
            "moves": sorted([move.origin, move.target] for move in state.moves),
            "pieces": [sorted(steps) for steps in state.pieces],
        }

    def tally(self, played: Played) -> Mapping[str, int]:
        return {
            "rolls": len(played.faces),
            "sixes": played.faces.count(6),
            "captures": [event.kind for event in played.events].count(CAPTURED),
        }

    def teams(self) -> tuple[tuple[int, ...], ...]:
        return self.race.teams()
