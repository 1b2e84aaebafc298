"""The boards, and seeded games between bots on them."""

from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import count
from random import Random
from unittest.mock import patch

from board_arcade.backgammon.bots import judge as backgammon_judge, levels as backgammon_levels
from board_arcade.backgammon.game import Backgammon
from board_arcade.engine.contract import refereeing
from board_arcade.four.bots import judge as four_judge, levels as four_levels
from board_arcade.four.game import FourInARow
from board_arcade.ludo.game import Ludo
from board_arcade.snakes import judge as snakes_judge
from board_arcade.snakes.game import Snakes

BOARDS = {
    "snakes": Snakes().set_up({}, 4),
    "ludo": Ludo().set_up({}, 4),
    "parchis": Ludo().set_up({"board": "parchis"}, 4),
    "ludo-six": Ludo().set_up({}, 6),
    "parchis-six": Ludo().set_up({"board": "parchis"}, 6),
    "backgammon": Backgammon().set_up({}, 2),
    "backgammon-match": Backgammon().set_up({"points": "3"}, 2),
    "four": FourInARow().set_up({}, 2),
}
# Without dice every game would be the same. Six random moves leave few games alike.
RANDOM_MOVES = 6


def play(setup, level, seed, random_moves=RANDOM_MOVES):
    """The plays of one game."""
    rules, chance = setup.turns, Random(seed)
    state, plays = rules.start(0), []
    for _ in range(0 if rules.dice else random_moves):
        plays.append(refereeing.act(rules, state, chance.choice(rules.actions(state))))
        state = plays[-1].after
    return [*plays, *play_on(setup, state, level, chance)]


def play_on(setup, state, level, chance):
    rules = setup.turns
    while not rules.result(state):
        actions = rules.actions(state)
        action = setup.game.choose(setup, state, level) if len(actions) > 1 else actions[0]
        played = refereeing.play_by_chance(rules, state, action, chance)
        yield played
        state = played.after


def without_opening(setup, plays):
    return plays if setup.turns.dice else plays[RANDOM_MOVES:]


def weak_games(setup, seed):
    """Games without end, of easy bots and of normal ones in turn."""
    for number in count():
        yield play(setup, ("easy", "normal")[number % 2], f"{seed}/weak/{number}")


@contextmanager
def work_shared():
    """Lets reviews reuse the bots' searches and each other's sums, where CPU is not measured."""
    search, hard = lru_cache(256)(four_levels.search), lru_cache(256)(backgammon_levels.hard)
    with ExitStack() as stack:
        stack.enter_context(patch.object(four_levels, "search", search))
        stack.enter_context(patch.object(four_judge, "search", search))
        stack.enter_context(patch.dict(backgammon_levels.LEVELS, hard=hard))
        stack.enter_context(patch.object(backgammon_judge, "hard", hard))
        stack.enter_context(patch.object(snakes_judge, "curves", lru_cache(snakes_judge.curves)))
        yield
