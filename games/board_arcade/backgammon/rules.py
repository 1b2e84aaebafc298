"""Backgammon by the standard rules: a single game, or a match with the doubling cube."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from board_arcade.engine.contract.rules import (
    FACES,
    BadSetup,
    FutileRoll,
    Illegal,
    Played,
    Refused,
    Result,
    Roll,
    TurnRules,
)

from . import notation
from .moves import Board, dice_of, origins, plays
from .stakes import Cube, Stakes
from .state import (
    BAR,
    CHECKERS,
    OFF,
    START,
    Action,
    Blocked,
    Event,
    GameWon,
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
CUBE_ACTIONS = frozenset(Cube)
ANSWER_DUE = 'The answer to a double is "take" or "pass".'


class BackgammonRules(TurnRules[Position, Action]):
    dice = 2

    def __init__(self, seats: int, length: int = 1) -> None:
        super().__init__(seats)
        self.length = length

    def start(self, turn: int) -> Position:
        return Position(turn, (START, START), opening=True, stakes=Stakes(self.length))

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
        return Position(turn, (first, second), stakes=Stakes(self.length))

    def actions(self, state: Position) -> Sequence[Action | Roll]:
        if state.dice:
            return _moves(state)
        if state.opening:
            return (OPENING_THROW,)
        if state.is_doubled:
            return Cube.TAKE, Cube.PASS
        throw = THROW if _can_move((state.mine, state.theirs), FACES) else FUTILE_THROW
        return (throw, Cube.DOUBLE) if state.stakes.may_double(state.turn) else (throw,)

    def roll(self, state: Position, faces: tuple[int, ...]) -> tuple[Position, tuple[Event, ...]]:
        turn, counts, stakes = state.turn, state.counts, state.stakes
        if state.opening:
            if faces[0] == faces[1]:
                return state._replace(last_game=None), (Opened(None),)
            seat = faces.index(max(faces))
            return Position(seat, counts, faces, stakes=stakes), (Opened(seat),)
        dice = dice_of(*faces)
        if _can_move((state.mine, state.theirs), faces):
            return Position(turn, counts, dice, stakes=stakes), ()
        return Position(1 - turn, counts, stakes=stakes), (Blocked(dice),)

    def act(self, state: Position, action: Action) -> tuple[Position, tuple[Event, ...]]:
        turn, counts, stakes = state.turn, state.counts, state.stakes
        match action:
            case Cube.DOUBLE:
                return Position(1 - turn, counts, stakes=stakes, is_doubled=True), ()
            case Cube.TAKE:
                return Position(1 - turn, counts, stakes=stakes.taken_by(turn)), ()
            case Cube.PASS:
                return _after(GameWon(1 - turn, 1, stakes, counts)), ()
        hops, after = notation.follow(state, action)
        if times := score(after.mine, after.theirs):
            return _after(GameWon(turn, times, stakes, after.counts)), tuple(hops)
        unplayed = (Blocked(after.dice),) if after.dice else ()
        return Position(1 - turn, after.counts, stakes=stakes), (*hops, *unplayed)

    def result(self, state: Position) -> Result | None:
        if not state.last_game or (winner := state.stakes.winner) is None:
            return None
        return Result((2, 1) if winner else (1, 2), state.stakes.points)

    def write(self, action: Action) -> str:
        return action.value if isinstance(action, Cube) else notation.write(action)

    def read(self, state: Position, text: str) -> Action:
        if text in CUBE_ACTIONS:
            if Cube(text) not in self.actions(state):
                raise Illegal(_why_not(state, Cube(text)))
            return Cube(text)
        if state.is_doubled:
            raise Illegal(ANSWER_DUE)
        move = notation.parse(text)
        if not state.dice:
            raise Refused("roll_expected")
        notation.check(state, move)
        return move

    def trace(self, state: Position) -> dict[str, Any]:
        pieces, stakes = [points_of(counts) for counts in state.counts], state.stakes
        keys = super().trace(state) | {"pieces": pieces, "scores": None}
        if self.length == 1:
            return keys
        cube = {"value": stakes.cube, "owner": stakes.owner}
        return keys | {"cube": cube, "points": list(stakes.points)}

    def tally(self, played: Played) -> Mapping[str, int]:
        """Counts a throw when it is played or passed, since the opening one may be the rival's."""
        dice = played.before.dice
        if played.faces:
            dice = next((event.dice for event in played.events if isinstance(event, Blocked)), ())
        hits = sum(isinstance(event, Hop) and event.hits for event in played.events)
        return {"pips": sum(dice), "doubles": int(len(dice) == 4), "hits": hits}


def _after(won: GameWon) -> Position:
    """The end of the match, or the start of its next game, whose opening the winner throws."""
    stakes = won.stakes.after_win(won.seat, won.times)
    if stakes.winner is None:
        return Position(won.seat, (START, START), opening=True, stakes=stakes, last_game=won)
    stakes = won.stakes._replace(points=stakes.points)
    return Position(won.seat, won.counts, stakes=stakes, last_game=won)


def _why_not(state: Position, action: Cube) -> str:
    stakes = state.stakes
    if stakes.length == 1:
        return 'A single game has no cube. The option "points" makes it a match.'
    if action is not Cube.DOUBLE:
        return "No double has been offered."
    reasons = {
        ANSWER_DUE: state.is_doubled,
        "Nobody doubles before a game's opening move.": state.opening,
        "A seat can double only before it rolls.": state.dice,
        "The Crawford game has no cube.": stakes.is_crawford,
        "The rival owns the cube.": stakes.owner == 1 - state.turn,
    }
    usual = "The seat would already win the match at the cube's present value."
    return next((reason for reason, holds in reasons.items() if holds), usual)


def _can_move(board: Board, dice: Iterable[int]) -> bool:
    return any(origins(board, die) for die in dice)


@lru_cache(maxsize=512)
def _moves(state: Position) -> tuple[Move, ...]:
    return tuple(plays((state.mine, state.theirs), state.dice).values())
