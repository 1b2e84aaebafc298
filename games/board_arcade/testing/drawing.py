"""Draws and describes states with the code that a table uses."""

import re
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from math import dist
from numbers import Real
from typing import Any

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.utils.functional import Promise

from board_arcade.display.board import board_context
from board_arcade.display.figures import figures_of
from board_arcade.display.match_view import News, View, require_json, view_for
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.hiding import seen_on_turn, seen_state
from board_arcade.engine.contract.presenter import NOBODY, Key, Motion, Piece, Text
from board_arcade.engine.contract.refereeing import deal_due
from board_arcade.live.messages import encode
from board_arcade.matches.sight import SPECTATOR, Sight, seen
from board_arcade.matches.state import Match

from .trials import Fault, Trial, require_words

MARKS = ("line", "pair", "wall")
MOTIONS = ("walk", "glide", "drop", "appear", "flip", "leave", "captured")
ALIGNMENTS = ("start", "middle", "end")
LONGEST_PIECE_LABEL = 3

Names = dict[tuple[int, str], Piece]
"""Each piece of a state, by its seat and key."""


class _Art(dict[str, Any]):
    """Notes the keys that a template asks for in vain, which Django would pass over in silence."""

    def __init__(self, art: dict[str, Any]) -> None:
        super().__init__(art)
        self.lacking: list[str] = []

    def __missing__(self, key: str) -> Any:
        if not hasattr(dict, str(key)):
            self.lacking.append(key)
        raise KeyError(key)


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
    given = presenter.art()
    art = _Art(given) if type(given) is dict and not setup.is_race else given
    context = {"art": art, "upright": round(-90 * presenter.facing(setup.seats - 1))}
    for source in ("template", "overlay"):
        if template := getattr(presenter, source):
            render(template, source, context)
        if isinstance(art, _Art) and art.lacking:
            raise Fault(
                f"The `{source}` uses `art.{art.lacking[0]}`, but `art` gives only {sorted(art)}."
            )
    if how_to := presenter.how_to():
        require_words(how_to, "how_to")


def check_pieces(setup: Setup, state: Any) -> Names:
    presenter, names = setup.presenter, Names()
    width, height = presenter.width, presenter.height
    for piece in presenter.pieces(state):
        if not NOBODY <= piece.seat < setup.seats:
            raise Fault(f"{piece} belongs to a seat that is not there.")
        if not (0 <= piece.x <= width and 0 <= piece.y <= height):
            raise Fault(f"{piece} is outside the view box, which is {width} by {height}.")
        if not isinstance(piece.key, int | str):
            raise Fault(f"{piece} needs a whole number or a string as its key.")
        if (name := (piece.seat, str(piece.key))) in names:
            raise Fault(f"{piece} has the key of another of its seat's pieces. Each needs its own.")
        if len(str(piece.label)) > LONGEST_PIECE_LABEL and not (piece.picture or setup.is_race):
            raise Fault(
                f"The label of {piece} does not fit on it. Keep to {LONGEST_PIECE_LABEL} "
                "characters, and use `lettering` for more."
            )
        if piece.picture and piece.picture not in _pictures(setup):
            raise Fault(f"{piece} needs an element with that id in the `template`.")
        names[name] = piece
    _check_lettering(setup, state)
    if names and not presenter.template:
        raise Fault("`pieces` gives pieces, so the presenter needs a `template` for the board.")
    return names


@lru_cache(maxsize=1)
def _pictures(setup: Setup) -> set[str]:
    presenter = setup.presenter
    context = {"art": presenter.art(), "upright": 0}
    drawn = (render_to_string(x, context) for x in (presenter.template, presenter.overlay) if x)
    return {*re.findall(r"""\sid=["']([^"']+)""", " ".join(drawn))}


def _check_lettering(setup: Setup, state: Any) -> None:
    presenter, places = setup.presenter, set()
    for text in presenter.lettering(state):
        if not isinstance(text, Text) or not isinstance(text.words, str | Promise):
            raise Fault(f"`lettering` must give each `Text` its words as text, unlike {text!r}.")
        if not (0 <= text.x <= presenter.width and 0 <= text.y <= presenter.height):
            raise Fault(f"{text} is outside the view box.")
        if text.align not in ALIGNMENTS:
            raise Fault(f"The `align` of {text} must be one of {ALIGNMENTS}.")
        if (text.x, text.y) in places:
            raise Fault(f"{text} is in the same place as another. Each needs its own.")
        places.add((text.x, text.y))


def is_point(value: object) -> bool:
    if not isinstance(value, tuple | list):
        return False
    return len(value) == 2 and all(isinstance(each, Real) for each in value)


def require_pieces(
    setup: Setup, names: Container[tuple[int, str]], seat: int, keys: Iterable[Key], user: Any
) -> None:
    for key in keys:
        if (seat, str(key)) not in names and not setup.is_race:
            raise Fault(f"{user} names the piece {key!r}, but `pieces` gives seat {seat} none.")


def check_motions(setup: Setup, motions: Iterable[Motion], before: Names, after: Names) -> None:
    if setup.is_race:
        return
    shown = set(before)
    passing: dict[tuple[int, str], Motion] = {}
    latest: dict[tuple[int, str], Motion] = {}
    for motion in motions:
        name = (motion.seat, str(motion.key))
        if motion.kind not in MOTIONS:
            raise Fault(f"The kind of {motion} must be one of {MOTIONS}.")
        if not isinstance(motion.path, tuple | list) or not all(map(is_point, motion.path)):
            raise Fault(f"The path of {motion} must be a list of (x, y) points in the view box.")
        if not motion.path:
            require_pieces(setup, shown, motion.seat, [motion.key], motion)
            shown.remove(name)
            passing.pop(name, None)
        elif name not in shown:
            shown.add(name)
            passing[name] = motion
        latest[name] = motion
    # A piece that appears must stay, unless a later motion takes it away.
    for motion in passing.values():
        require_pieces(setup, after, motion.seat, [motion.key], motion)
    for name, motion in latest.items():
        if name in after and motion.path:
            _check_arrival(setup, motion, after)


def _check_arrival(setup: Setup, motion: Motion, after: Names) -> None:
    """Any piece of its seat will do, as a key may name a place. Crowded pieces may be spread."""
    reach = 2 * setup.presenter.piece_radius
    own = (piece for piece in after.values() if piece.seat == motion.seat)
    if all(dist(motion.path[-1], (piece.x, piece.y)) > reach for piece in own):
        x, y = after[motion.seat, str(motion.key)][2:4]
        raise Fault(f"{motion} ends away from its piece, which `pieces` then puts at {x, y}.")


def check_scenes(trial: Trial) -> None:
    """Checks every state as a spectator sees it. With secrets, also as a seat and a replay do."""
    _check_scenes_for(trial, SPECTATOR)
    if trial.setup.hides:
        _check_scenes_for(trial, Sight(trial.chance.randrange(trial.setup.seats)))
        _check_scenes_for(trial, None)


def _check_scenes_for(trial: Trial, sight: Sight | None) -> None:
    setup, presenter = trial.setup, trial.setup.presenter
    before = Names()
    for match in trial.visit(trial.history):
        shown = seen(match, sight, plays=1) if sight else match
        names = check_pieces(setup, shown.position)
        for mark in presenter.marks(shown.position):
            if mark.kind not in MARKS or not mark.keys:
                raise Fault(f"{mark} must name some pieces, and be of a kind in {MARKS}.")
            require_pieces(setup, names, mark.seat, mark.keys, mark)
        if played := shown.last_play:
            check_motions(setup, presenter.motions(played), before, names)
            beats = presenter.beats(played)
            if not isinstance(beats, int | float) or not beats >= 0:
                raise Fault(f"`beats` must give a number that is not negative, not {beats!r}.")
        view, before = News(match, 0, False, None, sight).view_for(frozenset()), names
        _check_words(match, view)
        _check_json(require_json, view)


def _check_words(match: Match, view: View) -> None:
    presenter, rules = match.setup.presenter, match.setup.turns
    for source in ("positions", "scores"):
        given = view[source]
        if not isinstance(given, list | tuple) or len(given) != match.setup.seats:
            raise Fault(f"`{source}` must give a list with text for each seat, not {given!r}.")
    for position in view["positions"]:
        require_words(position, "positions")
    if view["log"]:
        require_words(view["log"][-1]["text"], "narrate")
    if match.ending:
        if outcome := presenter.outcome(seen_state(rules, match.position, None)):
            require_words(outcome, "outcome")
    elif not deal_due(rules, match.position):
        require_words(presenter.prompt(seen_on_turn(rules, match.position)), "prompt")


def check_push(match: Match) -> None:
    """Sockets and pages have different encoders."""
    on_turn = None if match.ending else match.person_in(match.position.turn)
    push = view_for(match, frozenset({on_turn.player} if on_turn else ()), now=0)
    _check_json(require_json, push)
    _check_json(encode, push)


def _check_json(encoder: Callable[[dict[str, Any]], object], push: dict[str, Any]) -> None:
    try:
        encoder(push)
    except TypeError as error:
        raise Fault(f"A presenter must give only text, numbers and lists: {error}.") from error


def check_page(match: Match) -> None:
    figures_of(match)
    seat = match.setup.seats - 1
    board = board_context(match.setup, seen_state(match.setup.turns, match.position, seat), seat)
    render_to_string("board_arcade/table/board.html", {"table": {"board": board}})
