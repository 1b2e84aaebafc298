"""Measures the review. docs/game-authors/review.md has the method and the results."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from . import calibration, fitting
from .noise import LOOKS, noise
from .playing import BOARDS
from .whole_reviews import whole_reviews

# Each part with its usual number of games, or of choices for the noise.
PARTS = {"calibration": 2000, "reviews": 30, "noise": 200}


def lines(options, folder):
    if options.fit:
        yield from fitting.fit_four()
        return
    for part in options.parts:
        games = options.games or PARTS[part]
        for name in options.boards:
            setup, seed = BOARDS[name], options.seed
            if part == "calibration":
                with_luck = games if options.luck_games is None else options.luck_games
                found = calibration.measure(name, setup, games, with_luck, seed, folder)
                yield from calibration.report(name, found)
            elif part == "reviews":
                yield from whole_reviews(name, setup, games, seed)
            elif name in LOOKS:
                yield noise(name, setup, games, seed)


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks.review", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--games", type=int, help=f"by default {PARTS}")
    parser.add_argument("--luck-games", type=int, help="work out the luck of only so many")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--save", type=Path, help="a folder from which a calibration can resume")
    parser.add_argument(
        "--fit", action="store_true", help="print Four in a Row's constants instead"
    )
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = options.save or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for line in lines(options, folder):
            print(line, flush=True)


if __name__ == "__main__":
    main()
