"""Whether hard bots win as often as the review says, and whether their luck evens out."""

import json
from math import sqrt
from statistics import fmean, stdev

from board_arcade.engine.bot_trials import Z_95
from board_arcade.engine.review import judge_of, review_of
from board_arcade.engine.weighing import Scales

from .playing import play, without_opening, work_shared

TENTHS = 10


def measure_game(setup, seed, with_luck):
    """For each tenth, the count and the sums of its predictions and outcomes; and the luck."""
    plays = without_opening(setup, play(setup, "hard", seed))
    if with_luck:
        review = review_of(setup, plays[0].before, plays)
        (*predictions, outcome), luck = review.chances, review.luck
    else:
        # The same chances, without the far greater work of trying every throw.
        scales, luck = Scales(setup.turns, judge_of(setup)), None
        predictions = [scales.after_throw(played.before) for played in plays]
        outcome = scales.settled(plays[-1].after)
    tenths = [[0, 0.0, 0.0] for _ in range(TENTHS)]
    for chances in predictions:
        for chance, won in zip(chances, outcome, strict=True):
            tenth = tenths[min(int(chance * TENTHS), TENTHS - 1)]
            tenth[:] = tenth[0] + 1, tenth[1] + chance, tenth[2] + won
    return {"tenths": tenths, "luck": luck}


def measure(name, setup, games, luck_games, seed, folder):
    """Adds a line for each game to a file in `folder`, and goes on from those already there."""
    path = folder / f"{name}-{seed}.jsonl"
    with path.open("a+") as file, work_shared():
        file.seek(0)
        found = {each["game"]: each for each in map(json.loads, file)}
        for number in range(games):
            with_luck = number < luck_games and bool(setup.turns.dice)
            if number not in found or (with_luck and not found[number]["luck"]):
                figures = measure_game(setup, f"{seed}/{name}/{number}", with_luck)
                found[number] = {"game": number, **figures}
                print(json.dumps(found[number]), file=file, flush=True)
    return [found[number] for number in range(games)]


def report(name, games):
    yield f"{name}: {len(games):,} games between hard bots"
    gaps = []
    for tenth in range(TENTHS):
        own = [game["tenths"][tenth] for game in games]
        count, predicted, won = map(sum, zip(*own, strict=True))
        if count:
            gaps.append(gap := (won - predicted) / count)
            # One game's predictions share its outcome, so the interval counts whole games.
            spread = Z_95 * sqrt(sum((w - p - gap * n) ** 2 for n, p, w in own)) / count
            yield (
                f"  {10 * tenth:2} to {10 * tenth + 10:3}%: {count:9,} predictions of "
                f"{predicted / count:5.1%}, won {won / count:5.1%}, "
                f"gap {100 * gap:+.1f} ± {100 * spread:.1f}"
            )
    yield f"  The worst gap is {100 * max(map(abs, gaps)):.1f} points."
    if len(lucks := [game["luck"] for game in games if game["luck"]]) > 1:
        for seat, own in enumerate(zip(*lucks, strict=True)):
            spread = Z_95 * stdev(own) / sqrt(len(own))
            yield (
                f"  Seat {seat}'s mean luck over {len(own):,} games: "
                f"{100 * fmean(own):+.1f} ± {100 * spread:.1f} points"
            )
