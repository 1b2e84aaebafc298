"""Plays every face from every square, so that a browser can look a roll up."""

from functools import lru_cache
from itertools import permutations
from typing import Any

from django.utils import translation

from board_arcade.conf import settings
from board_arcade.display.drawing import Board, shown_motions
from board_arcade.display.match_view import view_for
from board_arcade.display.naming import spoken_names
from board_arcade.display.scene import LOG_LINES
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.presenter import ORDINALS, Point
from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.race.presenter import RacePresenter
from board_arcade.engine.race.rules import Play
from board_arcade.engine.race.turns import RaceTurns
from board_arcade.engine.race.wording import FINISHES
from board_arcade.matches import commands, deadlines
from board_arcade.matches.decide import decide
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.ending import end_if_decided
from board_arcade.matches.decide.opening import PREVIEW_PLAYER, opening_match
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
    end_if_decided(draft)
    return draft.match


def finishing_orders(start: Match) -> list[tuple[int, ...]]:
    """Each order in which seats can take places. Unless the rest play on, only one seat does."""
    seats = start.setup.seats
    return list(permutations(range(seats), seats - 1 if _plays_on(start) else 1))


def ended(start: Match, order: tuple[int, ...]) -> Match:
    step, face = next(
        (step, face)
        for step, square in lookup(start.setup)["squares"].items()
        for face, roll in zip(FACES, square["rolls"], strict=False)
        if roll["wins"]
    )
    pieces = [(step,) if seat in order else own for seat, own in enumerate(start.position.pieces)]
    match = rolled(start._replace(position=start.setup.rules.start(order[0], pieces)), face)
    for seat in order[1:]:
        match = rolled(match._replace(position=match.position._replace(turn=seat)), face)
    return match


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
    finishes = zip(ORDINALS, FINISHES, strict=False) if _plays_on(start) else ()
    return {
        "finishes": [
            {"score": str(ordinal), "text": words % {"name": NAME}} for ordinal, words in finishes
        ][: setup.seats - 1],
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
        "log_length": LOG_LINES,
        "paces": deadlines.PACES,
    }


def _plays_on(start: Match) -> bool:
    return isinstance(turns := start.setup.turns, RaceTurns) and turns.plays_on


def situation(match: Match) -> dict[str, Any]:
    """The part of an update that says whose turn it is, or who has won."""
    varying = {"version", "revision", "pace", "after", "die", "rolled", "motions", "log"}
    view = view_for(match, PLAYERS, 0)
    return {key: value for key, value in view.items() if key not in {*varying, *Board._fields}}


def _explore(start: Match) -> dict[int, list[dict[str, Any]]]:
    """The rolls from each square that can be reached. A winning square has none."""
    found: dict[int, list[dict[str, Any]]] = {}
    waiting = {start.position.pieces[0][0]}
    while waiting:
        step = waiting.pop()
        found[step] = [_roll(rolled(_standing_on(start, step), face)) for face in FACES]
        found.update({roll["to"]: [] for roll in found[step] if roll["wins"]})
        waiting |= {roll["to"] for roll in found[step]} - found.keys()
    return found


def _standing_on(start: Match, step: int) -> Match:
    return start._replace(
        position=start.setup.rules.start(0, [(step,), *start.position.pieces[1:]])
    )


def _roll(match: Match) -> dict[str, Any]:
    presenter, played, position = match.setup.presenter, match.recent[-1].played, match.position
    assert isinstance(presenter, RacePresenter)
    names, wins = [NAME] * match.setup.seats, bool(position.winners or match.placed)
    return {
        "to": position.pieces[0][0],
        "wins": wins,
        **({"again": True} if position.turn == 0 and not wins else {}),
        "motions": shown_motions(match.setup, presenter.motions(played)),
        "text": presenter.wording.narrate(Play(0, played.faces[0], played.events), names),
        "pause": 0 if position.winners else round(settings.BOT_DELAY * presenter.beats(played), 3),
    }
