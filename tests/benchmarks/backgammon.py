"""Backgammon's bots against GNU Backgammon. docs/contributors/built-in-games.md has the results."""

from argparse import ArgumentParser
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.moves import THROWS
from board_arcade.backgammon.stakes import Cube, Stakes
from board_arcade.engine.bot_trials import Z_95, Score, players_for
from board_arcade.engine.contract import refereeing
from tests.support import gnubg
from tests.support.gnubg_program import cube_equities

SETUP = Backgammon().set_up({}, 2)
RULES = SETUP.rules
CLEAR = 0.05
# The points that each seat still needs, at a level score.
NEEDS = (2, 3, 4, 5, 6, 7)


def play(players, chance):
    state, plays = RULES.start(0), []
    while not RULES.result(state):
        actions = RULES.actions(state)
        action = players[state.turn](state, chance) if len(actions) > 1 else actions[0]
        plays.append(refereeing.play_by_chance(RULES, state, action, chance))
        state = plays[-1].after
    return plays


def single_games(level, games, seed):
    """Beside the plain share, one with the luck of the dice taken out, which is far more exact."""
    pair, score, adjusted = (
        [players_for(SETUP)[level], partial(gnubg.without_search, RULES)],
        Score(),
        [],
    )
    for number in range(games):
        seat = number % 2
        plays = play(pair[::-1] if seat else pair, Random(f"{seed}/{number}"))
        has_won = plays[-1].seat == seat
        score.games, score.wins = score.games + 1, score.wins + has_won
        adjusted.append(has_won - sum(luck(played, seat) for played in plays if played.faces))
    low, high = score.interval()
    print(
        f"{level} against gnubg-nn: won {score.wins / games:.1%} of {games:,} games "
        f"(95%: {low:.1%} to {high:.1%}); without luck {fmean(adjusted):.1%} "
        f"± {100 * Z_95 * stdev(adjusted) / sqrt(games):.1f}"
    )


def luck(played, seat):
    """What gnubg's network makes of a throw, less its mean over all. It averages to nothing."""
    if played.before.opening:
        return 0
    state = played.before
    mean = fmean(
        [_after_throw(state, dice[:2]) for dice in THROWS], [len(set(dice)) for dice in THROWS]
    )
    return (_after_throw(state, played.faces) - mean) * (1 if played.seat == seat else -1)


def _after_throw(state, faces):
    after, _ = RULES.roll(state, faces)
    if after.dice:
        after, _ = RULES.act(after, gnubg.without_search(RULES, after, None))
    return 1 if RULES.result(after) else 1 - gnubg.chance_on_roll(after)


def cube_decisions(level, games, seed):
    """Gives each position of normal bots' games a level score, with the cube in the middle."""
    chance, normal = Random(seed), players_for(SETUP)["normal"]
    states = [
        played.before._replace(stakes=Stakes(7, (7 - chance.choice(NEEDS),) * 2))
        for number in range(games)
        for played in play([normal, normal], Random(f"{seed}/cube/{number}"))
        if played.faces and not played.before.opening
    ]
    choose = partial(SETUP.game.choose, SETUP, level=level)
    found = {name: Score() for name in ("no double", "double", "take", "pass", "all")}

    def count(name, agrees):
        for score in (found[name], found["all"]):
            score.games, score.wins = score.games + 1, score.wins + agrees

    for state, (rolled, taken, passed) in zip(states, cube_equities(states), strict=True):
        if abs(gain := min(taken, passed) - rolled) >= CLEAR:
            count(
                "double" if gain > 0 else "no double", (choose(state) is Cube.DOUBLE) == (gain > 0)
            )
        # Only a double that gnubg would make is answered, since most others are plain takes.
        if gain > 0 and abs(taken - passed) >= CLEAR:
            answer = choose(RULES.act(state, Cube.DOUBLE)[0])
            count("take" if taken < passed else "pass", (answer is Cube.TAKE) == (taken < passed))
    for name, score in found.items():
        print(f"{name}: {level} agrees in {score.wins / score.games:.1%} of {score.games:,}")


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks.backgammon", description=__doc__)
    parser.add_argument("against", choices=["gnubg", "cube"])
    parser.add_argument("--level", choices=players_for(SETUP), default="hard")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.against == "cube":
        cube_decisions(options.level, options.games, options.seed)
    else:
        single_games(options.level, options.games, options.seed)


if __name__ == "__main__":
    main()
