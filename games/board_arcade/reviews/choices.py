"""A seat's costliest choices, each drawn on the board beside the better move."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any

from django.utils.translation import gettext as _

from board_arcade.display.board import board_context
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Key, Point
from board_arcade.engine.contract.rules import Played, Roll
from board_arcade.engine.review import Mistake, Review
from board_arcade.engine.sharing import give_way
from board_arcade.matches.state import Match

from .verdicts import in_points


def had_any(steps: list[Match], seat: int) -> bool:
    """Whether the seat ever had more than one action to choose from."""
    for match in steps[:-1]:
        give_way()
        if match.position.turn == seat and len(match.offered) > 1:
            return True
    return False


def costliest(steps: list[Match], review: Review, seat: int) -> list[dict[str, Any]]:
    return [_choice(steps, each, review.is_exact) for each in review.mistakes if each.seat == seat]


def _choice(steps: list[Match], mistake: Mistake, is_exact: bool) -> dict[str, Any]:
    give_way()
    match = steps[mistake.at + 1]
    setup, (played, by_stand_in, _pause) = match.setup, match.recent[-1]
    position, roll = played.before, steps[mistake.at].last_play
    moves = {setup.turns.write(move): move for move in setup.turns.moves(position)}
    # What is no move on offer is the roll.
    better = moves.get(mistake.better, Roll())
    # Only a throw straight before the choice is shown, since a move may have used an earlier one.
    dice = roll.dice() if roll else []
    return {
        "step": mistake.at + 1,
        "cost": in_points(mistake.cost, is_exact),
        "by_stand_in": by_stand_in,
        "table": {
            "is_picture": True,
            "board": board_context(setup, position, mistake.seat),
            "dice": [{"face": face, "colour": setup.sides[by].colour} for by, face in dice],
        },
        "played": _drawn(setup, position, played.action),
        "better": _drawn(setup, position, better),
    }


def _drawn(setup: Setup, position: Any, action: Any) -> dict[str, Any]:
    if isinstance(action, Roll):
        return {"label": _("Roll the dice"), "arrows": []}
    played = refereeing.act(setup.turns, position, action)
    label = str(setup.presenter.label(position, action))
    return {"label": label, "arrows": list(_arrows(setup, played))}


def _arrows(setup: Setup, played: Played) -> Iterator[dict[str, Any]]:
    """The way of each piece that the move takes somewhere, other than by capturing it."""
    presenter = setup.presenter
    pieces = {piece[:2]: piece for piece in presenter.pieces(played.before)}
    ways: dict[tuple[int, Key], list[Point]] = {}
    for kind, seat, key, path, _arrives in presenter.motions(played):
        if path and kind != "captured":
            piece = pieces.get((seat, key))
            ways.setdefault((seat, key), [(piece.x, piece.y)] if piece else []).extend(path)
    reach = 1.3 * presenter.piece_radius
    for (seat, key), way in ways.items():
        line = _short_of_end(way, 1.7 * reach)
        piece = pieces.get((seat, key))
        yield {
            "seat": seat,
            "side": setup.sides[seat],
            "label": piece.label if piece else "",
            "origin": way[0] if piece else None,
            "target": way[-1],
            "reach": round(reach, 1),
            "line": " ".join(f"{x:.1f},{y:.1f}" for x, y in _leaving(line, reach if piece else 0)),
            "head": _head(line[-1], way[-1]) if line else "",
        }


def _short_of_end(way: list[Point], gap: float) -> list[Point]:
    """`way` as far as the point where it comes within `gap` of its end for good."""
    end = way[-1]
    for index, (start, stop) in reversed(list(enumerate(pairwise(way)))):
        if (far := dist(start, end)) > gap:
            share = (far - gap) / (far - dist(stop, end))
            x, y = (old + (new - old) * share for old, new in zip(start, stop, strict=True))
            return [*way[: index + 1], (x, y)]
    return []


def _leaving(line: list[Point], gap: float) -> list[Point]:
    """`line` without its first stretch, which would hide the piece."""
    return _short_of_end(line[::-1], gap)[::-1] if line else []


def _head(at: Point, towards: Point) -> str:
    angle = degrees(atan2(towards[1] - at[1], towards[0] - at[0]))
    return f"translate({at[0]:.1f} {at[1]:.1f}) rotate({angle:.0f})"
