"""Checks the guide, and the static files that a game names."""

from django.contrib.staticfiles import finders

from board_arcade.display.guide import guide_context
from board_arcade.engine.contract.game import Setup

from .drawing import check_pieces, render
from .trials import Fault


def check_files(setup: Setup) -> None:
    game, options = setup.game, setup.options
    optional = {"stylesheet": game.stylesheet, "poster": game.poster(options)}
    named = {"cover": game.cover(options)} | {key: path for key, path in optional.items() if path}
    for source, path in named.items():
        if not path or not finders.find(path):
            raise Fault(
                f"`{source}` names the static file {path!r}, which was not found. Is the game's "
                "app in INSTALLED_APPS?"
            )
    minutes = game.typical_minutes(options)
    if not isinstance(minutes, int | float | None):
        raise Fault(f"`typical_minutes` must give a number or None, not {minutes!r}.")
    for state in setup.presenter.illustrations().values():
        check_pieces(setup, state)
    render(game.guide(options), "guide", guide_context(setup))
