"""A position as screens draw it, what differs between two, and the motions that lead there."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import NOBODY, Key, Motion, Point, Text, Words
from board_arcade.engine.contract.rules import Played

# The kinds of motion that bring a new piece onto the board.
APPEARING = ("appear", "drop", "flip")
PLAIN = (1, "")

Spots = list[dict[str, Any]]
"""For each seat and then for nobody, the place and the look of each piece, by key."""


class ShownMotion(TypedDict):
    kind: str
    seat: int
    piece: Key
    path: Sequence[Point]
    arrives: NotRequired[bool]
    ring: NotRequired[bool]
    look: NotRequired[Sequence[Any]]


class Board(NamedTuple):
    """A position as it is drawn and worded."""

    spots: Spots
    bonds: list[list[tuple[str, Sequence[Key]]]]
    scores: Sequence[Words]
    positions: Sequence[Words]
    caption: Words
    lettering: dict[str, Text]


def board_of(setup: Setup, position: Any) -> Board:
    presenter = setup.presenter
    bonds: list[list[tuple[str, Sequence[Key]]]] = [[] for _ in range(setup.seats)]
    for kind, seat, keys in presenter.marks(position):
        bonds[seat].append((kind, keys))
    words = presenter.scores(position), presenter.positions(position), presenter.caption(position)
    return Board(spots_of(setup, position), bonds, *words, lettering_of(setup, position))


def lettering_of(setup: Setup, position: Any) -> dict[str, Text]:
    return {f"{text.x} {text.y}": text for text in setup.presenter.lettering(position)}


def spots_of(setup: Setup, position: Any) -> Spots:
    spots: Spots = [{} for _ in range(setup.seats + 1)]
    for piece in setup.presenter.pieces(position):
        spots[piece[0]][str(piece[1])] = piece[2:] if piece.picture else piece[2:6]
    return spots


def owner(setup: Setup, seat: int) -> int:
    """A piece's seat as screens count them, with nobody after the last."""
    return setup.seats if seat == NOBODY else seat


def differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """The spots or texts that differ, with None for one that has gone."""
    changes = {key: value for key, value in new.items() if old.get(key) != value}
    return changes | {key: None for key in old if key not in new}


def changes_between(before: Board, after: Board) -> dict[str, Any]:
    """The parts of a board that differ. Those that have a value for each seat go seat by seat."""
    changes: dict[str, Any] = {}
    if after.caption != before.caption:
        changes["caption"] = after.caption
    if after.lettering != before.lettering:
        changes["lettering"] = differing(before.lettering, after.lettering)
    for part in ("spots", "bonds", "scores", "positions"):
        if (old := getattr(before, part)) != (new := getattr(after, part)):
            changes[part] = {
                str(seat): differing(was, now) if part == "spots" else now
                for seat, (was, now) in enumerate(zip(old, new, strict=True))
                if was != now
            }
    return changes


def shown_motions(
    setup: Setup, motions: Iterable[Motion], before: Spots | None = None, after: Spots | None = None
) -> list[ShownMotion]:
    """With the spots, a piece that is new or has a picture gets its look before it sets out."""
    shown = []
    for kind, seat, key, path, arrives, ring in motions:
        motion: ShownMotion = {"kind": kind, "seat": owner(setup, seat), "piece": key, "path": path}
        if arrives:
            motion["arrives"] = True
        if ring is not None:
            motion["ring"] = ring
        if before and after and (look := after[seat].get(str(key), ())[2:]):
            is_new = kind in APPEARING or str(key) not in before[seat]
            if len(look) > len(PLAIN) or (is_new and look != PLAIN):
                motion["look"] = look
        shown.append(motion)
    return shown


def motions_of(setup: Setup, played: Played) -> list[ShownMotion]:
    """What a play moves, for a caller that has not drawn its two positions."""
    motions = list(setup.presenter.motions(played))
    appearing = sum(each.kind in APPEARING for each in motions)
    # A race has no pictures, and drawing its board takes longer than all the rest.
    if not motions or (setup.is_race and not appearing):
        return shown_motions(setup, motions)
    nothing: Spots = [{}] * (setup.seats + 1)
    before = nothing if appearing == len(motions) else spots_of(setup, played.before)
    return shown_motions(setup, motions, before, spots_of(setup, played.after))
