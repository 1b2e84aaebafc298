from random import Random

import pytest

from board_arcade.engine.registry import installed_games
from board_arcade.four.bots.levels import beginner, normal
from board_arcade.four.hints import Reason, reason_for
from board_arcade.four.rules import Drop
from tests.support.four_in_a_row import DRAW, RULES, after, following, positions_in_a_game

EXAMPLES = {
    Reason.WINS: ("171717", 1),
    Reason.ONLY_MOVE: (DRAW[:-1], 3),
    Reason.BLOCKS_ONE_OF_TWO: ("44335", 2),
    Reason.BLOCKS: ("11224", 3),
    Reason.LOST: ("374265464412222611316114247667777", 3),
    Reason.FORKS: ("4433", 5),
    Reason.THREATENS: ("1122", 3),
    Reason.PREVENTS_FORK: ("443", 5),
    Reason.PREPARES_THREAT: ("43321144", 2),
    Reason.AVOIDS_GIFT: ("433211442", 7),
    Reason.CENTRE: ("", 4),
    Reason.BUILDS: ("44", 3),
    Reason.SPOILS: ("4", 3),
    Reason.WAITS: ("", 1),
}


@pytest.mark.parametrize("reason", Reason)
def test_each_reason_has_a_position_and_a_sentence(reason):
    columns, column = EXAMPLES[reason]
    assert reason_for(after(columns), Drop(column - 1)) is reason
    assert reason.label.endswith(".")


def test_a_hint_is_the_hard_bots_move_with_its_reason():
    game = installed_games()["four"]
    hint = game.hint(game.set_up({}, 2), after(""))
    assert hint == (Drop(3), "It takes the centre column, which the most lines cross.")


def winning_drops(state):
    return {drop for drop, reached in following(state).items() if reached.won}


def passed(state):
    return state._replace(turn=1 - state.turn)


def loses_at_once(state):
    """Whatever the seat on turn does, the rival can win with the next disc."""
    replies = following(state).values()
    return bool(replies) and all(not reply.won and winning_drops(reply) for reply in replies)


def is_forked(state):
    """Lost to threats that are already there, and not just for want of a safe move."""
    return winning_drops(passed(state)) and loses_at_once(state)


def can_fork(state):
    return any(map(is_forked, following(state).values()))


# Each claim about play, checked by playing on through the rules alone.
CLAIMS = {
    Reason.WINS: lambda state, drop, reached: reached.won,
    Reason.BLOCKS: lambda state, drop, reached: (
        drop in winning_drops(passed(state)) and not winning_drops(reached)
    ),
    Reason.BLOCKS_ONE_OF_TWO: lambda state, drop, reached: (
        drop in winning_drops(passed(state)) and winning_drops(reached)
    ),
    Reason.LOST: lambda state, drop, reached: loses_at_once(state),
    Reason.FORKS: lambda state, drop, reached: is_forked(reached),
    Reason.THREATENS: lambda state, drop, reached: winning_drops(passed(reached)),
    Reason.PREVENTS_FORK: lambda state, drop, reached: (
        can_fork(passed(state)) and not can_fork(reached)
    ),
    Reason.AVOIDS_GIFT: lambda state, drop, reached: (
        any(map(winning_drops, following(state).values())) and not winning_drops(reached)
    ),
}


def test_what_a_hint_claims_is_true():
    chance, checked = Random(3), set()
    for _ in range(60):
        for state in positions_in_a_game(beginner, chance):
            drop = normal(state)
            if (reason := reason_for(state, drop)) in CLAIMS:
                assert CLAIMS[reason](state, drop, RULES.act(state, drop)[0]), (state, reason)
                checked.add(reason)
    assert checked == set(CLAIMS)
