"""Measures the advice of the built-in articles and guides. It fails if any does not hold.

python -m tests.benchmarks.advice --seed 2026
"""

import argparse
import sys

from .backgammon import BACKGAMMON
from .dominoes import DOMINOES
from .five_dice import FIVE_DICE
from .four import FOUR
from .ludo import LUDO, PARCHIS
from .measuring import agreements, reader_against_chance

ADVICE = {
    "ludo": LUDO,
    "parchis": PARCHIS,
    "four-in-a-row": FOUR,
    "backgammon": BACKGAMMON,
    "five-dice": FIVE_DICE,
    "dominoes": DOMINOES,
}
READERS_GAMES = 400


def share(score):
    low, high = score.interval()
    return f"{score.points / score.games:.0%} ({low:.0%} to {high:.0%}) of {score.games}"


def report(advice, seed):
    """Prints the figures, and returns whether all the advice that we give holds."""
    places = {"article": advice.article, "guide": advice.guide, "dropped": advice.dropped}
    tips = {tip: place for place, listed in places.items() for tip in listed}
    all_hold = True
    for tip, found in agreements(advice.setup, tips, advice.positions, seed).items():
        holds = found.is_usual if tips[tip] == "article" else found.beats_chance
        all_hold &= holds or tips[tip] == "dropped"
        print(
            f"  {tips[tip]:8}{tip.__name__.replace('_', ' '):32}{share(found.hard):27}"
            f"by chance {found.chance:.0%}, so it {'holds' if holds else 'does not hold'}"
        )
    score = reader_against_chance(advice, READERS_GAMES, seed)
    even = 1 / advice.setup.seats
    print(f"  A reader of the article wins {share(score)}, where {even:.0%} is even.", flush=True)
    return all_hold and score.interval()[0] > even


def main(seed):
    results = []
    for slug, advice in ADVICE.items():
        print(slug)
        results.append(report(advice, seed))
    return 0 if all(results) else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=2026)
    sys.exit(main(**vars(parser.parse_args())))
