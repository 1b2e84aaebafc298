"""Backgammon's bots against pubeval. docs/contributors/built-in-games.md has the results."""

from argparse import ArgumentParser
from functools import partial

from board_arcade.backgammon.game import Backgammon
from board_arcade.engine.bot_trials import players_for, tournament
from tests.support.gnubg import pubeval


def main():
    setup = Backgammon().set_up({}, 2)
    players = players_for(setup)
    parser = ArgumentParser(prog="python -m tests.benchmarks.backgammon", description=__doc__)
    parser.add_argument("--level", choices=players, default="hard")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    rival = partial(pubeval, setup.rules)
    *_, score = tournament(setup, players[options.level], rival, options.games, options.seed)
    low, high = score.interval()
    print(
        f"{options.level} against pubeval: won {score.wins / score.games:.1%} of {score.games:,} "
        f"games (95%: {low:.1%} to {high:.1%}); CPU per decision: "
        f"mean {1000 * score.seconds / score.decisions:.1f} ms, "
        f"worst {1000 * score.worst_seconds:.0f} ms"
    )


if __name__ == "__main__":
    main()
