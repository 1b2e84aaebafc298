import runpy
import sys
import zlib
from random import Random

import numpy as np
import pytest

from board_arcade.backgammon.bots.features import CUTS
from board_arcade.backgammon.bots.network import Network
from board_arcade.backgammon.state import counts_of
from tests.support.backgammon import choices_in
from training.backgammon.model import Model, measures_of
from training.backgammon.self_play import WORTH, Game

BOARDS = [(state.mine, state.theirs) for state in choices_in(1)]


def test_the_command_writes_the_same_weights_for_the_same_seed(tmp_path, monkeypatch, capsys):
    def trained(seed):
        out = tmp_path / "new" / "weights.bin"
        monkeypatch.setattr(sys, "argv", ["", "--games", "2", "--seed", seed, "--out", str(out)])
        monkeypatch.setattr("training.backgammon.self_play.GAMES_AT_ONCE", 2)
        runpy.run_module("training.backgammon", run_name="__main__")
        return out.read_bytes()

    weights = trained("1")
    assert weights == trained("1") != trained("2")
    assert -3 < Network(weights).equity(BOARDS[0]) < 3
    assert "2 of 2 games" in capsys.readouterr().out


def test_the_bots_judge_as_the_model_that_was_packed():
    model = Model(np.random.default_rng(1))
    model.weights[1] += 0.1
    model.weights[2] *= 10
    expected = model.chances(measures_of(BOARDS)) @ WORTH - 1
    assert expected.std() > 0.1
    assert list(map(Network(model.packed()).equity, BOARDS)) == pytest.approx(expected, abs=0.01)


def test_learning_moves_the_chances_to_their_targets():
    model, measures = Model(np.random.default_rng(1)), measures_of(BOARDS[:8])
    targets = np.random.default_rng(2).random((8, 5), np.float32)
    for _ in range(400):
        model.learn(measures, targets, 0.003)
    assert model.chances(measures) == pytest.approx(targets, abs=0.05)


def test_targets_mix_the_result_with_later_judgements_from_each_side():
    game = Game(Random(1))
    game.board = counts_of([0] * 15), counts_of([6] * 15)
    game.judged = [np.array([win, 0, 0, 0.5, 0]) for win in (0.9, 0.2, 0.7)]
    assert game.targets(0.75) == pytest.approx(
        np.array([[0.95, 0.875, 0, 0, 0], [0, 0, 0, 1, 0], [1, 1, 0, 0, 0]])
    )


def test_every_measure_has_its_cuts():
    assert measures_of(BOARDS).shape == (len(BOARDS), len(CUTS))


def test_weights_for_other_features_are_refused():
    with pytest.raises(ValueError, match="Train them again"):
        Network(zlib.compress(bytes(100)))
