"""By how much a judge overstates what a choice cost, against a longer look at both moves.

The longer look lets hard bots play on, and takes the luck of their dice out of the last chances.
"""

from itertools import islice
from random import Random
from statistics import fmean, quantiles

from board_arcade.engine.review import judge_of, review_of
from board_arcade.engine.weighing import Scales

from .playing import play_on, weak_games, without_opening, work_shared

# How many actions each look goes on for, and how many looks are taken at a move.
LOOKS = {"ludo": (24, 6), "parchis": (24, 6), "backgammon": (6, 3), "four": (6, 1)}
CHOICES_A_GAME = 2


def noise(name, setup, choices, seed):
    rules, excesses = setup.turns, []
    with work_shared():
        for played, best, cost in islice(costly_choices(setup, seed), choices):
            dice = f"{seed}/look/{len(excesses)}"
            better, worse = (
                longer_look(setup, state, played.seat, *LOOKS[name], dice)
                for state in (rules.act(played.before, best)[0], played.after)
            )
            excesses.append(cost - (better - worse))
    return (
        f"{name}: over {len(excesses)} choices, a cost is overstated by {fmean(excesses):+.4f} on "
        f"average, and 19 in 20 by under {quantiles(excesses, n=20)[-1]:.4f}; "
        f"the judge states {judge_of(setup).noise}"
    )


def costly_choices(setup, seed):
    """Weak bots' choices that the judge gives any cost, each with the best move and that cost."""
    chance = Random(seed)
    for plays in weak_games(setup, seed):
        plays = without_opening(setup, plays)
        scales = Scales(setup.turns, judge_of(setup))
        choices = [played for played in plays if len(setup.turns.actions(played.before)) > 1]
        chance.shuffle(choices)
        judged = (
            (played, *scales.better_than(played, scales.chances(played.after)[played.seat]))
            for played in choices
        )
        estimated = (each for each in judged if is_estimated(scales, *each))
        yield from islice(estimated, CHOICES_A_GAME)


def is_estimated(scales, played, _best, cost):
    """Leaves out a choice that the judge has proved to be no better."""
    chance = scales.chances(played.after)[played.seat]
    return cost > 0 and scales.noise(played.before, chance, cost) == scales.judge.noise


def longer_look(setup, state, seat, actions, looks, seed):
    found = []
    for look in range(looks):
        plays = list(islice(play_on(setup, state, "hard", Random(f"{seed}/{look}")), actions))
        review = review_of(setup, state, plays)
        found.append(review.chances[-1][seat] - (review.luck[seat] if review.luck else 0))
    return fmean(found)
