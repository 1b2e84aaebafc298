from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.module_loading import import_string

from board_arcade.engine.contract.game import BoardGame
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.registry import installed_games
from board_arcade.management.preview import preview_page
from board_arcade.management.setups import add_option_flag, chosen_options

MOST_STATES = 100


class Command(BaseCommand):
    help = "Draws states from a random match of a game, with their tap areas, in one HTML file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help="an installed game's name, or a class's dotted path")
        add_option_flag(parser)
        parser.add_argument("--players", type=int, help="default: the game's usual number")
        parser.add_argument("--states", type=int, default=8, help="how many to draw")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--output", type=Path, help="default: GAME-preview.html")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["states"] <= MOST_STATES:
            raise CommandError(f"--states must be from 1 to {MOST_STATES}.")
        game, chosen, seats = _game(options["game"]), chosen_options(options), options["players"]
        try:
            setup = game.usual_setup(chosen) if seats is None else game.set_up(chosen, seats)
        except BadSetup as error:
            raise CommandError(str(error)) from error
        page = preview_page(setup, options["states"], options["seed"])
        path = Path(options["output"] or f"{game.name}-preview.html")
        try:
            path.write_text(page, "utf-8")
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Open {path.resolve().as_uri()} in a browser.")


def _game(name: str) -> BoardGame:
    games = installed_games()
    if "." not in name or name in games:
        if game := games.get(name) or games.get(name.strip().lower()):
            return game
        raise CommandError(f"There is no game {name!r}. Installed games: {', '.join(games)}.")
    try:
        found = import_string(name)
    except ImportError as error:
        raise CommandError(f"{name} cannot be imported: {error}") from error
    if not (isinstance(found, type) and issubclass(found, BoardGame)):
        raise CommandError(f"{name} is not a subclass of BoardGame.")
    return found()
