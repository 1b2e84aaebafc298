"""Backgammon for the trainer: single games with no cube, played for gammons as well as wins."""

from pathlib import Path
from random import Random

import numpy as np

from board_arcade.backgammon.bots import network
from board_arcade.backgammon.bots.features import CUTS, features
from board_arcade.backgammon.bots.racing import worth_judging
from board_arcade.backgammon.moves import Board, dice_of
from board_arcade.backgammon.state import START, score

from .model import Floats, Measures, Model, Ramps
from .trainer import Course, Game

RAMPS = Ramps(CUTS)
WORTH = np.array([2, 1, 1, -1, -1], np.float32)

WILD_SHARE, WILD_TURNS = 0.15, 30
"""Some games begin with random turns, to show the model what beginners' positions are like."""


class BackgammonModel(Model):
    def __init__(self, chance: np.random.Generator) -> None:
        first, first_bias, second, _ = network.SHAPES
        super().__init__(
            [
                chance.standard_normal(first, np.float32) / 12,
                np.zeros(first_bias, np.float32),
                chance.standard_normal(second, np.float32) / 50,
                np.array([[0, -2, -4, -2, -4]], np.float32),
            ]
        )

    def chances(self, measures: Measures) -> Floats:
        return self._layers(measures)[-1]

    def slopes(self, measures: Measures, targets: Floats) -> list[Floats]:
        inputs, hidden, chances = self._layers(measures)
        error = (chances - targets) / len(targets)
        blame = error @ self.weights[2].T * (hidden > 0)
        return [inputs.T @ blame, blame.sum(0), hidden.T @ error, error.sum(0)]

    def _layers(self, measures: Measures) -> tuple[Floats, Floats, Floats]:
        first, first_bias, second, second_bias = self.weights
        inputs = RAMPS.of(measures)
        hidden = np.maximum(inputs @ first + first_bias, 0)
        return inputs, hidden, (1 + np.tanh((hidden @ second + second_bias) / 2)) / 2


class BackgammonGame(Game):
    def __init__(self, chance: Random) -> None:
        self.board: Board = START, START
        self.boards: list[Board] = []
        if chance.random() < WILD_SHARE:
            for _ in range(chance.randrange(WILD_TURNS)):
                self.board = chance.choice(self._throw(chance))

    def options(self, chance: Random) -> list[bytes]:
        self.boards = self._throw(chance)
        return list(map(features, self.boards))

    def choose(self, chances: Floats) -> int:
        best = int((chances @ WORTH).argmax())
        self.board = self.boards[best]
        return best

    def outcome(self) -> Floats | None:
        return np.array(network.WON[won], np.float32) if (won := score(*self.board)) else None

    def as_earlier(self, chances: Floats) -> Floats:
        return np.array(network.Outlook(*chances.tolist()).for_rival(), np.float32)

    def _throw(self, chance: Random) -> list[Board]:
        dice = dice_of(chance.randint(1, 6), chance.randint(1, 6))
        return worth_judging((self.board[1], self.board[0]), dice)


COURSES = {
    "backgammon": Course(
        Path(network.__file__).with_name("weights.bin"),
        BackgammonModel,
        BackgammonGame,
        games=150_000,
        rate=(2e-3, 3e-5),
        foresight=(0.8, 0.25),
        memory=200_000,
        batch=256,
        replays=8,
    )
}
