"""Our legal moves and results beside OpenSpiel's, over whole random games."""

from random import Random

import pytest

from board_arcade.four.bots.levels import beginner, random
from tests.support.four_in_a_row import RULES

pyspiel = pytest.importorskip("pyspiel", reason="It needs OpenSpiel: `make rivals`.")


def test_whole_games_agree_with_open_spiel():
    game, chance, endings = pyspiel.load_game("connect_four"), Random(1), set()
    places = {(1, -1): (1, 2), (-1, 1): (2, 1), (0, 0): (1, 1)}
    # Random play hardly ever fills the board.
    for player in [random] * 200 + [beginner] * 100:
        ours, theirs = RULES.start(0), game.new_initial_state()
        while not theirs.is_terminal():
            assert RULES.result(ours) is None
            assert ours.turn == theirs.current_player()
            assert [drop.column for drop in RULES.actions(ours)] == theirs.legal_actions()
            drop = player(ours, chance)
            ours, _ = RULES.act(ours, drop)
            theirs.apply_action(drop.column)
        assert RULES.result(ours).places == places[tuple(theirs.returns())]
        endings.add(RULES.result(ours).places)
    assert endings == set(places.values())
