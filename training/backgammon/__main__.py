"""Trains the Backgammon bots' network by self-play."""

from argparse import ArgumentParser
from pathlib import Path

from board_arcade.backgammon.bots import network

from .self_play import train

GAMES = 70_000


def main() -> None:
    parser = ArgumentParser(prog="python -m training.backgammon", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name("weights.bin"))
    options = parser.parse_args()
    if options.games < 1 or options.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0.")
    options.out.parent.mkdir(parents=True, exist_ok=True)
    for played, model in enumerate(train(options.games, options.seed), 1):
        if played % 5000 == 0 or played == options.games:
            options.out.write_bytes(model.packed())
            print(f"{played} of {options.games} games", flush=True)


if __name__ == "__main__":
    main()
