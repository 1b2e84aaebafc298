"""The board and the plays that led to it, which is all that a replay shows."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from board_arcade.engine.board import Board, Point, Spot
from board_arcade.engine.rules import Pieces, Play, Travel
from board_arcade.engine.wording import Bond
from board_arcade.matches.entries import LOG_LINES
from board_arcade.matches.state import Match


class Die(TypedDict):
    seat: int
    face: int | None
    name: str


class Motion(TypedDict):
    kind: str
    seat: int
    piece: int
    path: list[Point]
    arrives: NotRequired[bool]


class LogLine(TypedDict):
    number: int
    seat: int
    text: str


class Scene(NamedTuple):
    after: int
    die: Die | None
    rolled: bool
    motions: list[Motion]
    log: list[LogLine]
    spots: list[list[Spot | None]]
    scores: list[str]
    positions: list[str]
    bonds: list[list[Bond]]
    pieces: Pieces
    """Never sent. The next scene compares them to find what it can reuse."""

    def as_push(self) -> dict[str, Any]:
        return dict(zip(self._fields[:-1], self, strict=False))


def scene_of(match: Match, names: list[str], previous: Scene | None = None) -> Scene:
    """`previous` only saves work. It must have the same names and language."""
    board, wording, pieces = match.setup.board, match.setup.wording, match.position.pieces
    last, roll = match.recent[-1] if match.recent else None, match.last_roll
    events = last.events if last else ()
    standings = [
        (previous.scores[seat], previous.positions[seat], previous.bonds[seat])
        if previous and previous.pieces[seat] == steps
        else (wording.score(seat, steps), wording.position(seat, steps), wording.bonds(seat, steps))
        for seat, steps in enumerate(pieces)
    ]
    scores, positions, bonds = map(list, zip(*standings, strict=True))
    return Scene(
        after=match.actions,
        die={"seat": roll.seat, "face": roll.face, "name": names[roll.seat]} if roll else None,
        rolled=last is not None and last is roll,
        motions=[_motion(board, event) for event in events if isinstance(event, Travel)],
        log=_log(match, names, previous.log if previous else []),
        spots=previous.spots if previous and previous.pieces == pieces else board.spots(pieces),
        scores=scores,
        positions=positions,
        bonds=bonds,
        pieces=pieces,
    )


def _motion(board: Board, travel: Travel) -> Motion:
    motion = Motion(kind=travel.kind, seat=travel.seat, piece=travel.piece, path=board.path(travel))
    return {**motion, "arrives": True} if board.is_home(travel.target) else motion


def _log(match: Match, names: list[str], earlier: list[LogLine]) -> list[LogLine]:
    known = {line["number"]: line for line in earlier}
    narrate = match.setup.wording.narrate
    plays, number = list(match.recent), match.actions
    lines: list[LogLine] = []
    while plays and len(lines) < LOG_LINES:
        play = plays.pop()
        roll = plays.pop() if not play.face and plays and plays[-1].face else None
        if not (line := known.get(number)):
            whole = Play(play.seat, roll.face, roll.events + play.events) if roll else play
            line = {"number": number, "seat": play.seat, "text": narrate(whole, names)}
        lines.append(line)
        number -= 2 if roll else 1
    return lines[::-1]
