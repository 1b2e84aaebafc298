"""The one trainer, on each game's model."""

import runpy
import sys
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from board_arcade.backgammon.bots import network as backgammon_network
from board_arcade.backgammon.bots.features import features
from board_arcade.ludo.bots import network as ludo_network
from tests.support.backgammon import choices_in
from training import backgammon, ludo
from training.trainer import Trail, Training, rows

BOARDS = [(state.mine, state.theirs) for state in choices_in(1)]
COURSES = ludo.COURSES | backgammon.COURSES


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Trains one network for a few games, and returns its weights."""

    def train(name, folder, *more):
        place = ["--out", str(tmp_path / folder), "--saves", str(tmp_path / folder)]
        monkeypatch.setattr(sys, "argv", ["", name, "--games", "3", *place, *more])
        runpy.run_module("training", run_name="__main__")
        return (tmp_path / folder / f"{name}.bin").read_bytes()

    return train


@pytest.mark.parametrize("name", ["ludo", "backgammon"])
def test_a_seed_decides_the_weights_even_if_the_run_is_stopped(name, command, monkeypatch, capsys):
    whole = command(name, "whole")
    assert "3 of 3 games (100%)" in capsys.readouterr().out
    assert command(name, "other", "--seed", "2") != whole

    def advance_until_stopped(training, advance=Training.advance):
        if training.played:
            raise KeyboardInterrupt
        advance(training)

    with monkeypatch.context() as patch:
        # The run is saved whenever this clock has gone on by half a minute.
        patch.setattr("time.monotonic", iter(range(10**6)).__next__)
        patch.setattr(Training, "advance", advance_until_stopped)
        with pytest.raises(SystemExit, match="Run the same command"):
            command(name, "stopped")
    assert command(name, "stopped") == whole
    assert "going on from" in capsys.readouterr().out


def test_the_command_explains_a_mistake(command, capsys):
    with pytest.raises(SystemExit, match="Train ludo first"):
        command("parchis", "empty")
    with pytest.raises(SystemExit):
        command("chess", "empty")
    assert "There is no network 'chess'" in capsys.readouterr().err


def test_every_shipped_network_has_a_course():
    files = [course.file for course in COURSES.values()]
    assert {*files} == {*files[0].parent.glob("*.bin"), files[-1]}
    assert all(file.exists() for file in files)


def test_backgammons_bots_judge_as_the_model_that_was_packed():
    model = backgammon.BackgammonModel(np.random.default_rng(1))
    model.weights[1] += 0.1
    model.weights[2] *= 10
    expected = model.chances(rows(list(map(features, BOARDS))))
    assert expected[:, 0].std() > 0.03
    found = list(map(backgammon_network.Network(model.packed()).outlook, BOARDS))
    assert np.array(found) == pytest.approx(expected, abs=0.005)


def positions(name, seed):
    """From a game of random moves, with its rules."""
    chance = Random(seed)
    game, states = COURSES[name].new_game(chance), []
    while game.outcome() is None:
        game.options(chance)
        game.state = chance.choice(game.states)
        states.append(game.state)
    return game.rules, states[::20]


@pytest.mark.parametrize("name", ludo.COURSES)
@pytest.mark.parametrize("seed", range(3))
def test_ludos_bots_judge_as_the_model_that_was_packed(name, seed):
    model, (rules, states) = ludo.LudoModel(np.random.default_rng(1)), positions(name, seed)
    model.weights[4] += 0.1
    model.weights[5] *= 5
    expected = model.chances(rows([ludo.measures_of(rules, state) for state in states]))
    assert expected[:, 0].std() > 0.02
    network = ludo_network.Network(model.packed())
    found = np.array([network.chances(rules, state) for state in states])
    assert found == pytest.approx(expected[:, : rules.sides], abs=0.01)


@pytest.mark.parametrize("name", ["ludo-six", "backgammon"])
def test_the_slopes_are_those_of_the_cross_entropy(name):
    training = Training(replace(COURSES[name], games=8), seed=1)
    for _ in range(30):
        training.advance()
    model, chance = training.model, np.random.default_rng(2)
    model.weights = [part.astype(float) for part in model.weights]
    measures = rows([trail.seen[-1] for trail in training.trails])
    targets = model.chances(measures) ** 3
    targets /= targets.sum(1, keepdims=True)

    def loss():
        chances = model.chances(measures).clip(1e-9)
        missed = (1 - targets) * np.log(1 - chances) if name == "backgammon" else 0
        return -(targets * np.log(chances) + missed).sum() / len(targets)

    for part, slope in zip(model.weights, model.slopes(measures, targets), strict=True):
        nudge = chance.standard_normal(part.shape) * 3e-4
        part += nudge
        above = loss()
        part -= 2 * nudge
        below = loss()
        part += nudge
        assert (above - below) / 2 == pytest.approx((slope * nudge).sum(), rel=0.1, abs=2e-6)


def test_learning_moves_the_chances_to_their_targets():
    model = backgammon.BackgammonModel(np.random.default_rng(1))
    measures = rows(list(map(features, BOARDS[:8])))
    targets = np.random.default_rng(2).random((8, 5), np.float32)
    for _ in range(400):
        model.learn(measures, targets, 0.003)
    assert model.chances(measures) == pytest.approx(targets, abs=0.05)


def test_targets_mix_the_result_with_later_judgements_from_each_side():
    trail = Trail(backgammon.BackgammonGame(Random(1)))
    trail.judged = [np.array([win, 0, 0, 0.5, 0]) for win in (0.9, 0.2, 0.7)]
    assert trail.targets(np.array([1, 1, 0, 0, 0]), 0.75) == pytest.approx(
        np.array([[0.95, 0.875, 0, 0, 0], [0, 0, 0, 1, 0], [1, 1, 0, 0, 0]])
    )


@pytest.mark.parametrize("network", [ludo_network.Network, backgammon_network.Network])
def test_weights_for_other_features_are_refused(network):
    with pytest.raises(ValueError, match="Train them again"):
        network(zlib.compress(bytes(100)))
