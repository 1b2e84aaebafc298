"""Fits the constants that turn a network's value, or a search's score, into a chance."""

from collections import defaultdict

import numpy as np

from board_arcade.four.bots import judge as four
from board_arcade.ludo.bots import judge as ludo
from board_arcade.ludo.game import Ludo

from .playing import BOARDS, play, work_shared

# No published figure uses this seed.
SEED = 1
# The options, seats and number of games, on each of Ludo's boards.
LUDO_TABLES = (
    ({}, 4, 2500),
    ({}, 3, 300),
    ({"quick": True}, 4, 800),
    ({}, 2, 300),
    ({"quick": True}, 2, 200),
    ({"teams": True}, 4, 300),
)
# Neighbouring states say much the same.
STRIDE = 14
FOUR_GAMES, FOUR_RANDOM_MOVES = 300, 4
ROUNDS, NUDGE = 6, 1e-6


def fit_ludo():
    samples = defaultdict(list)
    for board in ("ludo", "parchis"):
        for options, seats, games in LUDO_TABLES:
            setup = Ludo().set_up({"board": board, **options}, seats)
            rules = setup.rules
            for number in range(games):
                plays, judge = play(setup, "hard", f"{SEED}/{number}"), ludo.LudoJudge(rules)
                won = [seat in plays[-1].after.winners for seat in range(seats)]
                samples[ludo.fit_name(rules)] += [
                    ((rules, judge.values(played.before), played.seat), won)
                    for played in plays[number % STRIDE :: STRIDE]
                    if played.faces
                ]
    for name, found in samples.items():
        unused = "bend" if name == "ludo.bin" else "trailing"
        yield f"{name}: {least_squares(ludo.Fit(1, 0, 0, 0), ludo.Fit.chances, found, unused)}"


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


def least_squares(fit, predict, samples, unused=None):
    """The constants, starting from `fit`, whose predictions are nearest to what happened."""

    def predictions(constants):
        tried = fit._make(constants.tolist())
        return np.hstack([predict(tried, *inputs) for inputs, _ in samples])

    constants, happened = np.array(fit, float), np.hstack([won for _, won in samples])
    for _ in range(ROUNDS):
        now = predictions(constants)
        nudges = NUDGE * np.diag([field != unused for field in fit._fields])
        slopes = [(predictions(constants + nudge) - now) / NUDGE for nudge in nudges]
        constants += np.linalg.lstsq(np.transpose(slopes), happened - now)[0]
    return fit._make(float(f"{constant:.3g}") for constant in constants)
