from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from board_arcade.conf import BUILT_IN_GAMES
from board_arcade.engine.bot_trials import Score, players_for, tournament
from board_arcade.engine.contract.game import BoardGame, Setup
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.registry import installed_games
from board_arcade.management.setups import add_option_flag, chosen_options

PROGRESS_LINES = 10
USUAL_PLAYERS = 4


class Command(BaseCommand):
    help = "Plays one bot against a table of others, and prints its win rate and its speed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "pairings",
            nargs="*",
            default=["hard:normal", "normal:easy"],
            metavar="BOT:RIVALS",
            help="levels or baselines, such as hard:priority (default: hard:normal normal:easy)",
        )
        parser.add_argument("--game", help="default: the first game that has levels")
        add_option_flag(parser)
        parser.add_argument("--players", type=int, help="default: the game's usual number, or 4")
        parser.add_argument("--games", type=int, default=1000, help="for each pairing")
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, **options: Any) -> None:
        setup, games = _set_up(options), options["games"]
        if games < 1:
            raise CommandError("--games must be at least 1.")
        players = players_for(setup)
        pairings = [pairing.split(":") for pairing in options["pairings"]]
        if any(len(names) != 2 or not players.keys() >= set(names) for names in pairings):
            raise CommandError(f"Write a pairing as BOT:RIVALS, from {', '.join(players)}.")

        even = 1 / len(setup.turns.teams())
        self.stdout.write(f"Seed {options['seed']}. An even share of the wins is {even:.1%}.")
        for bot, rivals in pairings:
            title = f"{bot} against {rivals}"
            for score in tournament(setup, players[bot], players[rivals], games, options["seed"]):
                if score.games == games:
                    self.stdout.write(f"{title}: {_summary(score)}")
                    self.stdout.flush()
                elif options["verbosity"] and score.games * PROGRESS_LINES % games < PROGRESS_LINES:
                    self.stderr.write(f"{title}: {score.games:,} of {games:,} games", str)


def _set_up(options: dict[str, Any]) -> Setup:
    games = {name: game for name, game in installed_games().items() if game.levels}
    # Built-in games come first, so that a host's own do not change what the bare command does.
    in_order = sorted(games, key=lambda name: _path(games[name]) not in BUILT_IN_GAMES)
    if (game := games.get(options["game"] or next(iter(in_order), ""))) is None:
        raise CommandError(f"The games with levels of bot are: {', '.join(games)}.")
    chosen = chosen_options(options)
    usual = USUAL_PLAYERS if USUAL_PLAYERS in game.seat_counts else max(game.seat_counts)
    usual = game.seats_for_company(game.usual_seats or usual)
    try:
        return game.set_up(chosen, usual if options["players"] is None else options["players"])
    except BadSetup as error:
        raise CommandError(str(error)) from error


def _path(game: BoardGame) -> str:
    return f"{type(game).__module__}.{type(game).__name__}"


def _summary(score: Score) -> str:
    low, high = score.interval()
    mean = score.seconds / max(score.decisions, 1)
    draws = f", counting {score.draws:,} draws as half" if score.draws else ""
    return (
        f"won {score.points / score.games:.1%} of {score.games:,} games{draws} "
        f"(95%: {low:.1%} to {high:.1%}); CPU per decision: "
        f"mean {mean * 1000:.3f} ms, worst {score.worst_seconds * 1000:.2f} ms"
    )
