"""The page of `arcade_preview`. It holds its own styles, so it needs no server."""

from pathlib import Path
from random import Random
from typing import Any

from django.contrib.staticfiles import finders
from django.core.management.base import CommandError
from django.template.loader import render_to_string

from board_arcade.display.board import board_context
from board_arcade.display.drawing import motions_of
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.hiding import seen_play, seen_state
from board_arcade.engine.contract.rules import Played

STYLESHEET = "board_arcade/css/arcade.css"


def preview_page(setup: Setup, count: int, seed: int) -> str:
    rules, chance = setup.turns, Random(seed)
    state, plays = rules.start(0), list[Played]()
    while len(plays) < refereeing.LONGEST_MATCH and (actions := refereeing.offered(rules, state)):
        plays.append(refereeing.play_by_chance(rules, state, chance.choice(actions), chance))
        state = plays[-1].after
    presenter = setup.presenter
    # A table hides a broken template behind a sentence, and here its error is what is wanted.
    for template in filter(None, (presenter.template, presenter.overlay)):
        render_to_string(template, {"art": presenter.art(), "upright": 0})
    context = {
        "title": setup.game.title(setup.options),
        "game": setup.game.name,
        "styles": [_read(path) for path in (STYLESHEET, setup.game.stylesheet) if path],
        "states": [_shown(setup, plays, after) for after in _sample(setup, plays, count)],
    }
    return render_to_string("board_arcade/preview.html", context)


def _read(path: str) -> str:
    if not (found := finders.find(path)):
        raise CommandError(f"The static file {path} was not found. Is its app in INSTALLED_APPS?")
    return Path(found).read_text("utf-8")


def _sample(setup: Setup, plays: list[Played], count: int) -> list[int]:
    """The start, the end, and states spread between them, with something to tap if there is any."""
    between = range(1, len(plays))
    choices = [at for at in between if setup.turns.moves(plays[at].before)] or between
    wanted = min(count - 2, len(choices))
    spread = (choices[(2 * n + 1) * len(choices) // (2 * wanted)] for n in range(wanted))
    return [0, *spread, len(plays)][:count]


def _shown(setup: Setup, plays: list[Played], after: int) -> dict[str, Any]:
    """A state as its seat on turn sees it."""
    rules, presenter = setup.turns, setup.presenter
    state = plays[after - 1].after if after else plays[0].before
    is_over = rules.result(state) is not None
    seat = 0 if is_over else state.turn
    view = seen_state(rules, state, seat)
    last = seen_play(rules, plays[after - 1], seat) if after else None
    steps = list(presenter.steps(view)) if not is_over and rules.moves(state) else []
    pieces = {piece[:2]: piece for piece in presenter.pieces(view)}
    is_awaited = not (is_over or refereeing.deal_due(rules, state))
    return {
        "after": after,
        "side": setup.sides[seat],
        "is_over": is_over,
        "board": board_context(setup, view, seat, motions_of(setup, last) if last else ()),
        "is_picture": True,
        "status": presenter.outcome(view) if is_over else is_awaited and presenter.prompt(view),
        "line": last and presenter.narrate(last, [str(side.name) for side in setup.sides]),
        "positions": list(zip(setup.sides, presenter.positions(view), strict=True)),
        "steps": [
            (step, [pieces.get((seat if step.seat is None else step.seat, x)) for x in step.keys])
            for step in steps
        ],
    }
