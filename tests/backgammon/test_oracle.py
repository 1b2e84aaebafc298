"""Our legal moves beside those of GNU Backgammon's library, over whole random games."""

import pytest

from tests.support.backgammon import RULES, random_game

pytest.importorskip("gnubg_nn", reason="It needs gnubg-nn: `make rivals`.")

from tests.support.gnubg import boards_after


@pytest.mark.parametrize("seeds", [range(15), range(15, 30)], ids=str)
def test_every_throw_leads_to_the_same_positions(seeds):
    passes = 0
    for played in (played for seed in seeds for played in random_game(seed)):
        state = played.after
        if played.faces and state.dice:
            reached = [RULES.act(state, move)[0].counts for move in RULES.moves(state)]
            ours = [(counts[state.turn][1:], counts[1 - state.turn][1:]) for counts in reached]
            assert sorted(ours) == sorted(boards_after(state, played.faces)), state
        elif played.faces and not state.opening:
            passes += 1
            assert not boards_after(played.before, played.faces), played
    assert passes
