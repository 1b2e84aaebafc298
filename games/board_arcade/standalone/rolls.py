"""Plays every face from every square, so that a browser can look a roll up."""

from functools import lru_cache
from typing import Any

from django.utils import translation

from board_arcade.conf import settings
from board_arcade.display.match_view import view_of
from board_arcade.display.naming import spoken_names
from board_arcade.display.scene import Scene, scene_of
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.race.presenter import RacePresenter
from board_arcade.matches import commands, deadlines, entries
from board_arcade.matches.decide import decide
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.opening import PREVIEW_PLAYER, opening_match
from board_arcade.matches.decide.play import end_if_over
from board_arcade.matches.state import Header, Match

# Stands for whoever rolled, so that the seats share one set of sentences.
NAME = "{name}"
PLAYERS = frozenset({PREVIEW_PLAYER})


def opening(setup: Setup, title: str = "") -> Match:
    """A solo match that awaits its first roll. It is never stored."""
    match = opening_match(Header(setup.game, solo=True, title=title), setup)
    return decide(match, commands.Seed(""), PLAYERS, 0).match


def rolled(match: Match, face: int) -> Match:
    draft = Draft(match, PLAYERS, 0)
    draft.add("roll", face=face)
    end_if_over(draft)
    return draft.match


def won(start: Match, seat: int) -> Match:
    step, face = next(
        (step, face)
        for step, square in lookup(start.setup)["squares"].items()
        for face, roll in zip(FACES, square["rolls"], strict=False)
        if roll["wins"]
    )
    return rolled(_placed(start, seat, step), face)


def lookup(setup: Setup) -> dict[str, Any]:
    return _lookup(setup, translation.get_language(), settings.BOT_DELAY)


@lru_cache(maxsize=32)
def _lookup(setup: Setup, language: str | None, bot_delay: float) -> dict[str, Any]:
    """`language` and `bot_delay` change the result, so they are part of the cache's key."""
    start, seats = opening(setup), range(setup.seats)
    assert isinstance(setup.presenter, RacePresenter)
    board, wording = setup.presenter.board, setup.presenter.wording
    places: dict[Point | None, int] = {}
    squares = {
        step: {
            "score": wording.score(0, [step]),
            "position": wording.position(0, [step]),
            "bonds": wording.bonds(0, [step]),
            "places": [
                places.setdefault(board.point(seat, 0, step), len(places)) for seat in seats
            ],
            "rolls": rolls,
        }
        for step, rolls in sorted(_explore(start).items())
    }
    return {
        "start": [step for (step,) in start.position.pieces],
        "squares": squares,
        "crowds": [
            [board.spread(point, size + 1) if point else [] for size in seats] for point in places
        ],
        "labels": [board.piece_label(seat, 0) for seat in seats],
        "names": spoken_names(start),
        "turns": [
            situation(start._replace(position=setup.rules.start(turn=seat))) for seat in seats
        ],
        "log_length": entries.LOG_LINES,
        "paces": deadlines.PACES,
    }


def situation(match: Match) -> dict[str, Any]:
    """The part of an update that says whose turn it is, or who has won."""
    varying = {"version", "revision", "pace", "due", *Scene._fields}
    return {key: value for key, value in view_of(match, 0).as_push().items() if key not in varying}


def _explore(start: Match) -> dict[int, list[dict[str, Any]]]:
    """The rolls from each square that can be reached. A winning square has none."""
    found: dict[int, list[dict[str, Any]]] = {}
    waiting = {start.position.pieces[0][0]}
    while waiting:
        step = waiting.pop()
        found[step] = [_roll(rolled(_placed(start, 0, step), face)) for face in FACES]
        found.update({roll["to"]: [] for roll in found[step] if roll["wins"]})
        waiting |= {roll["to"] for roll in found[step]} - found.keys()
    return found


def _placed(start: Match, seat: int, step: int) -> Match:
    pieces = [*start.position.pieces]
    pieces[seat] = (step,)
    return start._replace(position=start.setup.rules.start(seat, pieces))


def _roll(match: Match) -> dict[str, Any]:
    shown = scene_of(match, [NAME] * match.setup.seats)
    return {
        "to": match.position.pieces[0][0],
        "wins": bool(match.position.winners),
        "motions": shown.motions,
        "text": shown.log[-1]["text"],
        "pause": round(deadlines.automatic_at(match) or 0, 3),
    }
