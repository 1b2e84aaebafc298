"""Whole matches between players who pick at random."""

import random
import statistics


def mean_rolls(rules, matches):
    """The mean number of rolls in a match, and the standard error of that mean."""
    chance = random.Random(1)
    lengths = []
    for _ in range(matches):
        state, rolls = rules.start(), 0
        while not state.winners:
            if state.moves:
                state, _ = rules.play_move(state, _random_move(state, chance))
            else:
                state, _ = rules.play_roll(state, chance.randint(1, 6))
                rolls += 1
        lengths.append(rolls)
    return statistics.mean(lengths), statistics.stdev(lengths) / matches**0.5


def _random_move(state, chance):
    # Pieces on one step share a move, which is then that much more likely.
    moves = {move.origin: move for move in state.moves}
    steps = state.pieces[state.moves[0].seat]
    return chance.choice([moves[step] for step in steps if step in moves])
