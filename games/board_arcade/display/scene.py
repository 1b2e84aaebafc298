"""The board, the dice and the log, and what each play does to them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext as _

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import (
    Key,
    Motion,
    Point,
    Sign,
    TwoSidedPresenter,
    Words,
)
from board_arcade.engine.contract.rules import Played
from board_arcade.engine.sharing import give_way
from board_arcade.matches.state import Match, Stage
from board_arcade.players.identity import Players

from .naming import spoken_names

LOG_LINES = 4
# The kinds of motion that bring a new piece onto the board.
APPEARING = ("appear", "drop", "flip")

Spots = list[dict[str, tuple[float, float, float, str] | None]]
"""For each seat, the place, size and label of each of its pieces, by key."""


class ShownMotion(TypedDict):
    kind: str
    seat: int
    piece: Key
    path: Sequence[Point]
    arrives: NotRequired[bool]
    label: NotRequired[str]


class Board(NamedTuple):
    """A position as it is drawn and worded."""

    spots: Spots
    bonds: list[list[tuple[str, Sequence[Key]]]]
    scores: Sequence[Words]
    positions: Sequence[Words]
    caption: Words
    signs: Sequence[Sign]


def board_of(setup: Setup, position: Any) -> Board:
    presenter = setup.presenter
    bonds: list[list[tuple[str, Sequence[Key]]]] = [[] for _ in range(setup.seats)]
    for kind, seat, keys in presenter.marks(position):
        bonds[seat].append((kind, keys))
    words = presenter.scores(position), presenter.positions(position), presenter.caption(position)
    return Board(spots_of(setup, position), bonds, *words, signs_of(setup, position))


def signs_of(setup: Setup, position: Any) -> Sequence[Sign]:
    presenter = setup.presenter
    return presenter.signs(position) if isinstance(presenter, TwoSidedPresenter) else ()


def spots_of(setup: Setup, position: Any) -> Spots:
    spots: Spots = [{} for _ in range(setup.seats)]
    for piece in setup.presenter.pieces(position):
        spots[piece.seat][str(piece.key)] = piece[2:]
    return spots


def moved_spots(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """One seat's spots that differ, with None for a piece that has left."""
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}


def shown_motions(motions: Iterable[Motion]) -> list[ShownMotion]:
    shown = []
    for kind, seat, key, path, arrives in motions:
        motion: ShownMotion = {"kind": kind, "seat": seat, "piece": key, "path": path}
        if arrives:
            motion["arrives"] = True
        shown.append(motion)
    return shown


def motions_of(setup: Setup, played: Played) -> list[ShownMotion]:
    """What a play moves. A new piece has its label, since it is drawn before its spot is known."""
    motions = shown_motions(setup.presenter.motions(played))
    if new := [motion for motion in motions if motion["kind"] in APPEARING]:
        labels = {piece[:2]: piece.label for piece in setup.presenter.pieces(played.after)}
        for motion in new:
            if label := labels.get((motion["seat"], motion["piece"])):
                motion["label"] = label
    return motions


def counting_seat(match: Match, players: Players) -> int:
    """The seat whose numbers a visitor's board shows. On a shared device they follow the turn."""
    own, turn = match.seats_of(players), match.position.turn
    if match.stage is not Stage.OVER and turn in own:
        return int(turn)
    return own[0] if own else 0


def latest_lines(match: Match, names: list[str], reader: int = 0) -> list[dict[str, Any]]:
    lines: list[dict[str, Any]] = []
    back = 1
    while back <= len(match.recent) and len(lines) < LOG_LINES:
        text, joins = _sentence(match, back, names, reader)
        seat = match.recent[-back].played.seat
        lines.insert(0, {"number": match.actions + 1 - back, "seat": seat, "text": text})
        back += 2 if joins else 1
    return lines


def whole_scene(match: Match, names: list[str]) -> dict[str, Any]:
    last, roll = match.last_play, match.last_roll
    return {
        **board_of(match.setup, match.position)._asdict(),
        "die": _die(roll, names) if roll else None,
        "rolled": last is not None and last is roll,
        "motions": motions_of(match.setup, last) if last else [],
        "log": latest_lines(match, names),
    }


def all_lines(states: Sequence[Match], onlooker: bool, reader: int = 0) -> list[dict[str, Any]]:
    """Every line of the log, from a match's history."""
    lines: list[dict[str, Any]] = []
    names, revision = [], 0
    for before, match in pairwise(states):
        if match.actions == before.actions:
            continue
        give_way()
        if match.revision != revision:
            names, revision = spoken_names(match, onlooker), match.revision
        text, joins = _sentence(match, 1, names, reader)
        line = {"number": match.actions, "seat": match.recent[-1].played.seat, "text": str(text)}
        lines[len(lines) - joins :] = [line]
    return lines


def latest_plays(
    match: Match, count: int, names: list[str], board: Board | None
) -> tuple[list[dict[str, Any]], Board | None]:
    """The last `count` plays. It takes the board before them and gives the one after, if drawn."""
    presenter, plays = match.setup.presenter, []
    for back in range(count, 0, -1):
        played, _by_stand_in, pause = match.recent[-back]
        text, joins = _sentence(match, back, names)
        play: dict[str, Any] = {"seat": played.seat, "text": text}
        if joins:
            play["joins"] = True
        if pause:
            play["pause"] = pause
        if played.faces:
            play["die"] = _die(played, names)
        if motions := motions_of(match.setup, played):
            play["motions"] = motions
        if (changes := presenter._changes(played)) is None:
            before = board or board_of(match.setup, played.before)
            changes = _compare(before, board := board_of(match.setup, played.after))
        else:
            board = None
        play.update(changes)
        plays.append(play)
    return plays, board


def reworded(
    match: Match, plays: list[dict[str, Any]], names: list[str], reader: int
) -> list[dict[str, Any]]:
    """`latest_plays` in the numbers that seat `reader` sees."""
    return [
        {**play, "text": _sentence(match, len(plays) - index, names, reader)[0]}
        for index, play in enumerate(plays)
    ]


def _compare(before: Board, after: Board) -> dict[str, Any]:
    """The parts of a board that differ. Those that have a value for each seat go seat by seat."""
    changes: dict[str, Any] = {
        part: new
        for part in ("caption", "signs")
        if (new := getattr(after, part)) != getattr(before, part)
    }
    for part in ("spots", "bonds", "scores", "positions"):
        if (old := getattr(before, part)) != (new := getattr(after, part)):
            changes[part] = {
                str(seat): moved_spots(was, now) if part == "spots" else now
                for seat, (was, now) in enumerate(zip(old, new, strict=True))
                if was != now
            }
    return changes


def _die(roll: Played, names: list[str]) -> dict[str, Any]:
    (seat, face), *others = roll.dice()
    die: dict[str, Any] = {"seat": seat, "face": face, "name": names[seat]}
    if others:
        die["more"] = [{"seat": seat, "face": face} for seat, face in others]
        if any(other != seat for other, _face in others):
            die["name"] = ""
    return die


def was_thrown_for(earlier: Played, move: Played) -> bool:
    """Whether the play before a move threw the mover's dice, and not a rival's that went unused."""
    if not earlier.faces:
        return False
    return earlier.seat == move.seat or move.seat in earlier.action.seats


def _sentence(match: Match, back: int, names: list[str], reader: int = 0) -> tuple[Words, bool]:
    """The log's line for the play `back` from the end, and whether it takes in the roll before."""
    presenter, (played, by_stand_in, _pause) = match.setup.presenter, match.recent[-back]
    joins = False
    if presenter.joins_roll_and_move and not played.faces and back < len(match.recent):
        roll, rolled_by_stand_in, _pause = match.recent[-back - 1]
        if joins := was_thrown_for(roll, played) and rolled_by_stand_in == by_stand_in:
            played = played._replace(faces=roll.faces, events=(*roll.events, *played.events))
    if by_stand_in:
        names = [*names]
        names[played.seat] = _("%(name)s's bot") % {"name": names[played.seat]}
    if isinstance(presenter, TwoSidedPresenter):
        return presenter.narrate_for(played, names, reader), joins
    return presenter.narrate(played, names), joins
