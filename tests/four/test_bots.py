from functools import cache
from random import Random

import pytest

from board_arcade.engine.bot_trials import players_for, tournament
from board_arcade.engine.registry import installed_games
from board_arcade.four.bots import levels
from board_arcade.four.bots.levels import LEVELS, beginner
from tests.support.four_in_a_row import BEATS_NORMAL, RULES, after, following, positions_in_a_game


def column(level, columns):
    return LEVELS[level](after(columns)).column + 1


@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [("hard", "normal", 12), ("normal", "easy", 20), ("easy", "random", 100)],
)
def test_the_order_of_the_levels(monkeypatch, stronger, weaker, games):
    # A tenth of the budget is quick, and still enough.
    monkeypatch.setattr(levels, "HARD_POSITIONS", levels.HARD_POSITIONS // 10)
    setup = installed_games()["four"].set_up({}, 2)
    players = players_for(setup)
    *_, score = tournament(setup, players[stronger], players[weaker], games, seed=7)
    assert score.points >= 0.75 * games


def test_a_beginner_beats_easy_more_often_than_not():
    setup = installed_games()["four"].set_up({}, 2)
    *_, score = tournament(setup, beginner, players_for(setup)["easy"], 400, seed=7)
    assert score.points > 200


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_wins_rather_than_blocks(self, level):
        assert column(level, "171717") == 1

    def test_blocks_a_column_and_a_row(self, level):
        assert column(level, "72717") == 7
        assert column(level, "11224") == 3

    def test_still_blocks_when_it_has_lost(self, level):
        assert column(level, "44335") in (2, 6)

    def test_the_order_of_earlier_moves_makes_no_difference(self, level):
        assert column(level, "4352") == column(level, "5243")

    def test_plays_the_same_from_either_seat(self, level):
        state = after("43524")
        swapped = state._replace(turn=1 - state.turn, discs=state.discs[::-1])
        assert LEVELS[level](swapped) == LEVELS[level](state)


def test_only_easy_overlooks_a_diagonal():
    threatened = "656676524574"
    assert column("normal", threatened) == column("hard", threatened) == 3
    assert column("easy", threatened) != 3


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_double_threats_are_made_and_prevented(level):
    assert column(level, "4433") in (2, 5)
    assert column(level, "443") in (2, 5)


def test_normal_loses_the_game_that_the_browser_tests_play():
    for played in range(1, len(BEATS_NORMAL), 2):
        assert column("normal", BEATS_NORMAL[:played]) == int(BEATS_NORMAL[played])
    assert RULES.result(after(BEATS_NORMAL)).winners == (0,)


def test_hard_opens_in_the_centre():
    assert column("hard", "") == 4


@cache
def worth(state):
    """1, 0 or -1 for the seat on turn, by trying every way to finish the game."""
    if result := RULES.result(state):
        return -len(result.winners)
    return max(-worth(reached) for reached in following(state).values())


def test_hard_plays_endings_perfectly():
    chance = Random(2)
    endings = [
        state
        for _ in range(150)
        for state in positions_in_a_game(beginner, chance)
        if state.filled.bit_count() in (32, 33)
    ]
    assert {worth(state) for state in endings} == {1, 0, -1}
    for state in endings:
        assert -worth(following(state)[levels.hard(state)]) == worth(state)
