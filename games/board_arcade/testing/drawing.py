"""Draws and describes states with the code that a table uses."""

from collections.abc import Callable, Iterable
from typing import Any

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string

from board_arcade.display.board import board_context
from board_arcade.display.figures import figures_of
from board_arcade.display.match_view import View, require_json, view_for
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Key, Motion
from board_arcade.live.messages import encode
from board_arcade.matches.state import Match

from .trials import Fault, Trial, is_race, require_words

MARKS = ("line", "pair", "wall")

Names = set[tuple[int, str]]
"""The seat and the key of each piece in a state."""


def render(template: str, source: str, context: dict[str, Any]) -> None:
    """Renders a template alone, since a page would hide its failure behind a sentence."""
    try:
        render_to_string(template, context)
    except TemplateDoesNotExist as error:
        raise Fault(
            f"`{source}` needs the template {str(error)!r}, which was not found. Is the game's app "
            "in INSTALLED_APPS?"
        ) from None


def check_board(setup: Setup) -> None:
    presenter = setup.presenter
    for turns in {presenter.facing(seat) for seat in range(setup.seats)}:
        if not isinstance(turns, int | float):
            raise Fault(f"`facing` must give a number of quarter turns, not {turns!r}.")
    context = {"art": presenter.art(), "upright": round(-90 * presenter.facing(setup.seats - 1))}
    for source in ("template", "overlay"):
        if template := getattr(presenter, source):
            render(template, source, context)
    if how_to := presenter.how_to():
        require_words(how_to, "how_to")


def check_pieces(setup: Setup, state: Any) -> Names:
    presenter, names = setup.presenter, set()
    width, height = presenter.width, presenter.height
    for piece in presenter.pieces(state):
        if not 0 <= piece.seat < setup.seats:
            raise Fault(f"{piece} belongs to a seat that is not there.")
        if not (0 <= piece.x <= width and 0 <= piece.y <= height):
            raise Fault(f"{piece} is outside the view box, which is {width} by {height}.")
        if not isinstance(piece.key, int | str):
            raise Fault(f"{piece} needs a whole number or a string as its key.")
        if (name := (piece.seat, str(piece.key))) in names:
            raise Fault(f"{piece} has the key of another of its seat's pieces. Each needs its own.")
        names.add(name)
    if names and not presenter.template:
        raise Fault("`pieces` gives pieces, so the presenter needs a `template` for the board.")
    return names


def require_pieces(setup: Setup, names: Names, seat: int, keys: Iterable[Key], user: Any) -> None:
    for key in keys:
        if (seat, str(key)) not in names and not is_race(setup):
            raise Fault(f"{user} names the piece {key!r}, but `pieces` gives seat {seat} none.")


def check_motions(setup: Setup, motions: Iterable[Motion], before: Names, after: Names) -> None:
    if is_race(setup):
        return
    shown = set(before)
    passing: dict[tuple[int, str], Motion] = {}
    for motion in motions:
        name = (motion.seat, str(motion.key))
        if not motion.path:
            require_pieces(setup, shown, motion.seat, [motion.key], motion)
            shown.remove(name)
            passing.pop(name, None)
        elif name not in shown:
            shown.add(name)
            passing[name] = motion
        if any(len(point) != 2 for point in motion.path):
            raise Fault(f"The path of {motion} must be a list of (x, y) points.")
    # A piece that appears must stay, unless a later motion takes it away.
    for motion in passing.values():
        require_pieces(setup, after, motion.seat, [motion.key], motion)


def check_scenes(trial: Trial) -> None:
    setup, presenter = trial.setup, trial.setup.presenter
    before = Names()
    for match in trial.visit(trial.history):
        state = match.position
        names = check_pieces(setup, state)
        for mark in presenter.marks(state):
            if mark.kind not in MARKS or not mark.keys:
                raise Fault(f"{mark} must name some pieces, and be of a kind in {MARKS}.")
            require_pieces(setup, names, mark.seat, mark.keys, mark)
        if played := match.last_play:
            check_motions(setup, presenter.motions(played), before, names)
            beats = presenter.beats(played)
            if not isinstance(beats, int | float) or not beats >= 0:
                raise Fault(f"`beats` must give a number that is not negative, not {beats!r}.")
        view, before = view_for(match, frozenset(), now=0), names
        _check_words(match, view)
        _check_json(require_json, view)


def _check_words(match: Match, view: View) -> None:
    presenter = match.setup.presenter
    for source in ("positions", "scores"):
        given = view[source]
        if not isinstance(given, list | tuple) or len(given) != match.setup.seats:
            raise Fault(f"`{source}` must give a list with text for each seat, not {given!r}.")
    for position in view["positions"]:
        require_words(position, "positions")
    if view["log"]:
        require_words(view["log"][-1]["text"], "narrate")
    if not match.ending:
        require_words(presenter.prompt(match.position), "prompt")
    elif outcome := presenter.outcome(match.position):
        require_words(outcome, "outcome")


def check_push(match: Match) -> None:
    """Sockets and pages have different encoders."""
    push = view_for(match, frozenset(each.player for each in match.seated()), now=0)
    _check_json(require_json, push)
    _check_json(encode, push)


def _check_json(encoder: Callable[[dict[str, Any]], object], push: dict[str, Any]) -> None:
    try:
        encoder(push)
    except TypeError as error:
        raise Fault(f"A presenter must give only text, numbers and lists: {error}.") from error


def check_page(match: Match) -> None:
    figures_of(match)
    board = board_context(match.setup, match.position, match.setup.seats - 1)
    render_to_string("board_arcade/table/board.html", {"table": {"board": board}})
