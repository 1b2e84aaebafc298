"""Reviews of weak bots' games: the CPU that they take, and what gnubg-nn says of the mistakes."""

from itertools import islice
from statistics import median
from time import process_time

from board_arcade.engine.bot_trials import Score
from board_arcade.engine.review import review_of
from tests.support.gnubg import equity_after

from .playing import play, weak_games


def whole_reviews(name, setup, games, seed):
    """A third of the games are between hard bots. No work is shared with the bots."""
    hard = (play(setup, "hard", f"{seed}/hard/{number}") for number in range(games // 3))
    seconds, agreed = [], Score()
    for plays in (*hard, *islice(weak_games(setup, seed), games - games // 3)):
        began = process_time()
        review = review_of(setup, plays[0].before, plays)
        seconds.append((process_time() - began, len(plays)))
        for mistake in review.mistakes if name == "backgammon" else ():
            agreed.games += 1
            agreed.wins += gnubg_agrees(setup.turns, plays[mistake.at], mistake.better)
    worst, actions = max(seconds)
    yield (
        f"{name}: CPU of {games} reviews: median {median(each for each, _ in seconds):.2f} s, "
        f"worst {worst:.2f} s for {actions} actions"
    )
    if agreed.games:
        low, high = agreed.interval()
        yield (
            f"  gnubg-nn also prefers our move in {agreed.wins} of {agreed.games} mistakes, "
            f"{agreed.wins / agreed.games:.1%} (95%: {low:.1%} to {high:.1%})"
        )


def gnubg_agrees(rules, played, better):
    after, _ = rules.act(played.before, rules.read(played.before, better))
    return equity_after(after) > equity_after(played.after)
