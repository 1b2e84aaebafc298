"""Advice for Dominoes."""

from board_arcade.dominoes.bots.levels import followers
from board_arcade.dominoes.game import Dominoes
from board_arcade.dominoes.state import Play

from .measuring import Advice


def leave_what_they_lacked(rules, state, move):
    draws = [x for x in state.deeds if x.seat != state.turn and not isinstance(x.action, Play)]
    lacked = {end for deed in draws for end in deed.ends}
    return isinstance(move, Play) and {*rules.act(state, move)[0].ends} <= lacked


def leave_ends_that_you_match(rules, state, move):
    return isinstance(move, Play) and followers(rules, state, move) > 0


def play_a_double(rules, state, move):
    return isinstance(move, Play) and move.tile[0] == move.tile[1]


DOMINOES = Advice(
    Dominoes().set_up({}, 2),
    article=[leave_what_they_lacked, leave_ends_that_you_match, play_a_double],
    guide=[],
    dropped=[],
    positions=200,
)
