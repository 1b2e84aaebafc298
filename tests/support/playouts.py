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
                state, _ = rules.move(state, _random_piece(state, chance))
            else:
                state, _ = rules.roll(state, chance.randint(1, 6))
                rolls += 1
        lengths.append(rolls)
    return statistics.mean(lengths), statistics.stdev(lengths) / matches**0.5


def _random_piece(state, chance):
    # Pieces on one step share a move, which is then that much more likely.
    origins = {move.origin for move in state.moves}
    return chance.choice([step for step in state.pieces[state.moves[0].seat] if step in origins])
