"""One game of Backgammon by the standard rules, with no doubling cube."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from board_arcade.engine.contract.rules import (
    FACES,
    BadSetup,
    FutileRoll,
    Played,
    Refused,
    Result,
    Roll,
    TurnRules,
)

from . import notation
from .moves import Board, dice_of, origins, plays
from .state import (
    BAR,
    CHECKERS,
    OFF,
    START,
    Blocked,
    Event,
    Hop,
    Move,
    Opened,
    Position,
    counts_of,
    points_of,
    score,
)

OPENING_THROW = Roll(2, seats=(0, 1))
THROW = Roll(2)
FUTILE_THROW = FutileRoll(2)


class BackgammonRules(TurnRules[Position, Move]):
    dice = 2

    def start(self, turn: int) -> Position:
        return Position(turn, (START, START), opening=True)

    def arrange(self, turn: int, pieces: Sequence[Sequence[int]]) -> Position:
        if len(pieces) != 2 or any(len(points) != CHECKERS for points in pieces):
            raise BadSetup(f"The start needs {CHECKERS} points for each of the 2 seats.")
        for seat, points in enumerate(pieces):
            for point in points:
                if not OFF <= point <= BAR:
                    raise BadSetup(
                        f"Seat {seat} starts on {point}, but points run from {OFF} to {BAR}."
                    )
            if not any(points):
                raise BadSetup(f"The start is already won by seat {seat}.")
        first, second = map(counts_of, pieces)
        for point in range(1, BAR):
            if first[point] and second[BAR - point]:
                raise BadSetup(
                    f"Both seats start on one point: seat 0's {point} is seat 1's {BAR - point}."
                )
        if not (_can_move((first, second), FACES) or _can_move((second, first), FACES)):
            raise BadSetup("Neither seat could ever move from this start.")
        return Position(turn, (first, second))

    def actions(self, state: Position) -> Sequence[Move | Roll]:
        if state.dice:
            return _moves(state)
        if state.opening:
            return (OPENING_THROW,)
        return (THROW if _can_move((state.mine, state.theirs), FACES) else FUTILE_THROW,)

    def roll(self, state: Position, faces: tuple[int, ...]) -> tuple[Position, tuple[Event, ...]]:
        if state.opening:
            if faces[0] == faces[1]:
                return state, (Opened(None),)
            seat = faces.index(max(faces))
            return Position(seat, state.counts, faces), (Opened(seat),)
        dice = dice_of(*faces)
        if _can_move((state.mine, state.theirs), faces):
            return Position(state.turn, state.counts, dice), ()
        return Position(1 - state.turn, state.counts), (Blocked(dice),)

    def act(self, state: Position, action: Move) -> tuple[Position, tuple[Event, ...]]:
        hops, after = notation.follow(state, action)
        if after.mine[OFF] == CHECKERS:
            return Position(state.turn, after.counts), tuple(hops)
        unplayed = (Blocked(after.dice),) if after.dice else ()
        return Position(1 - state.turn, after.counts), (*hops, *unplayed)

    def result(self, state: Position) -> Result | None:
        first, second = state.counts
        if won := score(first, second):
            return Result((1, 2), (won, 0))
        if won := score(second, first):
            return Result((2, 1), (0, won))
        return None

    def write(self, action: Move) -> str:
        return notation.write(action)

    def read(self, state: Position, text: str) -> Move:
        move = notation.parse(text)
        if not state.dice:
            raise Refused("roll_expected")
        notation.check(state, move)
        return move

    def trace(self, state: Position) -> dict[str, Any]:
        pieces = [points_of(counts) for counts in state.counts]
        return super().trace(state) | {"pieces": pieces, "scores": None}

    def tally(self, played: Played) -> Mapping[str, int]:
        """Counts a throw when it is played or passed, since the opening one may be the rival's."""
        dice = played.before.dice
        if played.faces:
            dice = next((event.dice for event in played.events if isinstance(event, Blocked)), ())
        hits = sum(isinstance(event, Hop) and event.hits for event in played.events)
        return {"pips": sum(dice), "doubles": int(len(dice) == 4), "hits": hits}


def _can_move(board: Board, dice: Iterable[int]) -> bool:
    return any(origins(board, die) for die in dice)


@lru_cache(maxsize=512)
def _moves(state: Position) -> tuple[Move, ...]:
    return tuple(plays((state.mine, state.theirs), state.dice).values())
