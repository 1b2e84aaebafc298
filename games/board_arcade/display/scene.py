"""The board and the plays that led to it, which is all that a replay shows."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext as _

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Key, Motion, Piece, Point, Words
from board_arcade.engine.contract.rules import Played
from board_arcade.matches.entries import LOG_LINES
from board_arcade.matches.state import Match

Spots = list[dict[str, tuple[float, float, float, str] | None]]
"""For each seat, the place, size and label of each of its pieces, by key."""


class Die(TypedDict):
    seat: int
    face: int
    name: str
    more: NotRequired[list[dict[str, int]]]
    """The other dice of the same roll."""


class ShownMotion(TypedDict):
    kind: str
    seat: int
    piece: Key
    path: Sequence[Point]
    arrives: NotRequired[bool]


class LogLine(TypedDict):
    number: int
    seat: int
    text: Words


class Scene(NamedTuple):
    after: int
    die: Die | None
    rolled: bool
    motions: list[ShownMotion]
    log: list[LogLine]
    spots: Spots
    scores: Sequence[Words]
    positions: Sequence[Words]
    bonds: list[list[tuple[str, Sequence[Key]]]]
    caption: Words
    pieces: list[Piece]
    """Not sent. While they stay the same, the next scene can use the same `spots`."""

    def as_push(self) -> dict[str, Any]:
        return dict(zip(self._fields[:-1], self, strict=False))


def scene_of(match: Match, names: list[str], previous: Scene | None = None) -> Scene:
    """`previous` only saves work. It must have the same names and language."""
    presenter, position = match.setup.presenter, match.position
    last, roll = match.recent[-1] if match.recent else None, match.last_roll
    bonds: list[list[tuple[str, Sequence[Key]]]] = [[] for _ in match.seats]
    for kind, seat, keys in presenter.marks(position):
        bonds[seat].append((kind, keys))
    pieces = list(presenter.pieces(position))
    unmoved = previous.spots if previous and previous.pieces == pieces else None
    return Scene(
        after=match.actions,
        die=_die(roll, names) if roll else None,
        rolled=last is not None and last is roll,
        motions=shown_motions(presenter.motions(last) if last else ()),
        log=_log(match, names, previous.log if previous else []),
        spots=unmoved or _spots(match.setup, pieces),
        scores=presenter.scores(position),
        positions=presenter.positions(position),
        bonds=bonds,
        caption=presenter.caption(position),
        pieces=pieces,
    )


def spots_of(setup: Setup, position: Any) -> Spots:
    return _spots(setup, setup.presenter.pieces(position))


def _spots(setup: Setup, pieces: Iterable[Piece]) -> Spots:
    spots: Spots = [{} for _ in range(setup.seats)]
    for piece in pieces:
        spots[piece.seat][str(piece.key)] = piece[2:]
    return spots


def shown_motions(motions: Iterable[Motion]) -> list[ShownMotion]:
    shown = []
    for kind, seat, key, path, arrives in motions:
        motion = ShownMotion(kind=kind, seat=seat, piece=key, path=path)
        if arrives:
            motion["arrives"] = True
        shown.append(motion)
    return shown


def _die(roll: Played, names: list[str]) -> Die:
    (seat, face), *others = roll.dice()
    is_shared = any(other != seat for other, _face in others)
    die = Die(seat=seat, face=face, name="" if is_shared else names[seat])
    if others:
        die["more"] = [{"seat": seat, "face": face} for seat, face in others]
    return die


def _log(match: Match, names: list[str], earlier: list[LogLine]) -> list[LogLine]:
    known = {line["number"]: line for line in earlier}
    presenter = match.setup.presenter
    plays, number = list(match.recent), match.actions
    lines: list[LogLine] = []
    while plays and len(lines) < LOG_LINES:
        play = plays.pop()
        joins = presenter.joins_roll_and_move and not play.faces and plays and plays[-1].faces
        by_stand_in = number in match.stand_in_plays
        is_same_hand = by_stand_in == (number - 1 in match.stand_in_plays)
        roll = plays.pop() if joins and is_same_hand else None
        if not (line := known.get(number)):
            if roll:
                play = play._replace(faces=roll.faces, events=(*roll.events, *play.events))
            text = presenter.narrate(
                play, _for_stand_in(names, play.seat) if by_stand_in else names
            )
            line = {"number": number, "seat": play.seat, "text": text}
        lines.append(line)
        number -= 2 if roll else 1
    return lines[::-1]


def _for_stand_in(names: list[str], seat: int) -> list[str]:
    return [*names[:seat], _("%(name)s's bot") % {"name": names[seat]}, *names[seat + 1 :]]
