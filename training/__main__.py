"""Trains the bots' networks. It needs a C compiler."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from board_arcade.ludo.bots import network

from .schedule import packed, tables, train
from .simulator import Simulator

GAMES = {"ludo": 500_000, "parchis": 200_000}


def main() -> None:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--board", choices=GAMES, help="train one board only")
    parser.add_argument("--games", type=int, help=f"full games for each board (default: {GAMES})")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name("weights"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        simulator = Simulator(Path(folder))
        for board in [options.board] if options.board else GAMES:
            games = options.games or GAMES[board]
            _train_board(simulator, board == "parchis", games, options.seed, options.out)


def _train_board(simulator: Simulator, parchis: bool, games: int, seed: int, out: Path) -> None:
    simulator.reset(seed)
    # The network for quick games starts from the one for full games, so it needs fewer.
    for quick, count in ((False, games), (True, games // 5)):
        name, shares = network.weights_name(parchis, quick), tables(parchis, quick)
        for table in shares:
            if fault := simulator.disagreement(table, Random(seed)):
                sys.exit(f"The simulator no longer matches the app. {fault}")
        for line in train(simulator, shares, count, Random(seed)):
            print(f"{name}: {line}", flush=True)
        (out / name).write_bytes(packed(simulator.weights()))


if __name__ == "__main__":
    main()
