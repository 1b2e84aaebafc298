"""Fits the constants that turn the score of Four in a Row's search into a chance."""

import numpy as np

from board_arcade.four.bots import judge as four

from .playing import BOARDS, play, work_shared

# No published figure uses this seed.
SEED = 1
FOUR_GAMES, FOUR_RANDOM_MOVES = 300, 4
ROUNDS, NUDGE = 6, 1e-6


def fit_four():
    setup, samples = BOARDS["four"], []
    with work_shared():
        for number in range(FOUR_GAMES):
            plays = play(setup, "hard", f"{SEED}/four/{number}", FOUR_RANDOM_MOVES)
            winners, judge = setup.turns.result(plays[-1].after).winners, four.FourJudge()
            for discs, played in enumerate(plays[FOUR_RANDOM_MOVES:], FOUR_RANDOM_MOVES):
                if judge.proved(played.before) is None:
                    won = played.seat in winners if winners else 0.5
                    samples.append(((judge.finding(played.before).score, discs), won))
    yield f"four: {least_squares(four.Fit(0.03, 0, 0), four.Fit.chance, samples)}"


def least_squares(fit, predict, samples):
    """The constants, starting from `fit`, whose predictions are nearest to what happened."""

    def predictions(constants):
        tried = fit._make(constants.tolist())
        return np.hstack([predict(tried, *inputs) for inputs, _ in samples])

    constants, happened = np.array(fit, float), np.hstack([won for _, won in samples])
    for _ in range(ROUNDS):
        now = predictions(constants)
        nudges = NUDGE * np.eye(len(fit))
        slopes = [(predictions(constants + nudge) - now) / NUDGE for nudge in nudges]
        constants += np.linalg.lstsq(np.transpose(slopes), happened - now)[0]
    return fit._make(float(f"{constant:.3g}") for constant in constants)
