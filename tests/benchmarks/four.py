"""The hard Four in a Row bot against OpenSpiel's Monte Carlo tree search.

python -m tests.benchmarks.four --games 1000 --seed 2026
"""

import argparse
from random import Random
from time import thread_time

import pyspiel

from board_arcade.engine.bot_trials import Score
from board_arcade.four.bots.levels import hard
from board_arcade.four.rules import Drop, FourRules

RULES = FourRules(seats=2)
THEIR_GAME = pyspiel.load_game("connect_four")


def tree_search(chance):
    playouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=chance.getrandbits(31))
    return pyspiel.MCTSBot(
        THEIR_GAME,
        playouts,
        uct_c=2,
        max_simulations=1000,
        max_memory_mb=1000,
        solve=True,
        seed=chance.getrandbits(31),
        verbose=False,
    )


def play(rival, seat, scores):
    """One game from the empty board, with the hard bot in `seat`. Adds it to each of `scores`."""
    ours, theirs, times = RULES.start(0), THEIR_GAME.new_initial_state(), []
    while not (result := RULES.result(ours)):
        if ours.turn == seat:
            start = thread_time()
            drop = hard(ours)
            times.append(thread_time() - start)
        else:
            drop = Drop(rival.step(theirs))
        ours, _ = RULES.act(ours, drop)
        theirs.apply_action(drop.column)
    for score in scores:
        score.games += 1
        score.wins += seat in result.winners
        score.draws += not result.winners
        score.decisions += len(times)
        score.seconds += sum(times)
        score.worst_seconds = max(score.worst_seconds, *times)


def main(games, seed):
    overall, by_seat = Score(), (Score(), Score())
    for number in range(games):
        seat = number % 2
        play(tree_search(Random(f"{seed}/{number}")), seat, (overall, by_seat[seat]))
    for name, score in zip(("First", "Second", "In all"), (*by_seat, overall), strict=True):
        low, high = score.interval()
        print(
            f"{name}: {score.points / score.games:.1%} ({low:.1%} to {high:.1%}), "
            f"with {score.wins} wins and {score.draws} draws in {score.games} games"
        )
    print(
        f"CPU for a move: mean {1000 * overall.seconds / overall.decisions:.1f} ms, "
        f"worst {1000 * overall.worst_seconds:.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100, help="at least 2")
    parser.add_argument("--seed", type=int, default=2026)
    main(**vars(parser.parse_args()))
