"""Template context for guide.html, which draws the game's real board some way into a game."""

import random
from functools import lru_cache
from typing import Any

from django.templatetags.static import static

from board_arcade.engine.game import Setup
from board_arcade.engine.guard import Guard
from board_arcade.engine.rules import FACES, Position

from .board import board_context
from .summaries import switched_on

ACTIONS_PER_PIECE = 13


def guide_context(setup: Setup) -> dict[str, Any]:
    game = setup.game
    with Guard(game.name):
        return {
            "guide": game.guide(setup.options),
            "cover": static(game.cover(setup.options)),
            "switches": switched_on(game, setup.options),
            "sample": {
                "board": board_context(setup, _sample_position(setup)),
                "stylesheet": game.stylesheet,
            },
        }


@lru_cache(maxsize=64)
def _sample_position(setup: Setup) -> Position:
    chance, rules = random.Random(5), setup.rules
    position: Position = rules.start()
    for _ in range(ACTIONS_PER_PIECE * sum(map(len, position.pieces))):
        if position.moves:
            following, _events = rules.move(position, chance.choice(position.moves).origin)
        else:
            following, _events = rules.roll(position, chance.choice(FACES))
        if following.winners:
            break
        position = following
    return position
