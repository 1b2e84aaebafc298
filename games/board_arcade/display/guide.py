"""Template context for guide.html, which draws the game's real board some way into a game."""

import random
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.templatetags.static import static

from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.hiding import seen_state
from board_arcade.engine.guard import Guard

from .board import board_context
from .summaries import switched_on

LONGEST_SAMPLE = 500
SHARE_PLAYED = 0.4


def guide_text(setup: Setup) -> dict[str, Any]:
    """All but the pictures."""
    game, options = setup.game, setup.options
    return {
        "guide": game.guide(options),
        "switches": switched_on(game, options),
        "options": options,
        "facts": game.guide_facts(setup),
    }


def guide_context(setup: Setup) -> dict[str, Any]:
    game = setup.game
    with Guard(game.name):
        return {
            **guide_text(setup),
            "in_arcade": True,
            "cover": static(game.cover(setup.options)),
            "illustrations": {
                name: _drawn(setup, position)
                for name, position in setup.presenter.illustrations().items()
            },
            "sample": {
                "board": board_context(setup, seen_state(setup.turns, _sample_position(setup), 0)),
                "stylesheet": game.stylesheet,
                "is_picture": True,
            },
        }


def _drawn(setup: Setup, position: Any) -> str:
    table = {"board": board_context(setup, position), "is_picture": True}
    return render_to_string("board_arcade/table/board.html", {"table": table})


@lru_cache(maxsize=64)
def _sample_position(setup: Setup) -> Any:
    chance, rules = random.Random(5), setup.turns
    positions = [rules.start(0)]
    while len(positions) < LONGEST_SAMPLE and (actions := refereeing.offered(rules, positions[-1])):
        played = refereeing.play_by_chance(rules, positions[-1], chance.choice(actions), chance)
        positions.append(played.after)
    return positions[int(len(positions) * SHARE_PLAYED)]
