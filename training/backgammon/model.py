"""The bots' network in floating point, with what it takes to learn."""

import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from board_arcade.backgammon.bots.features import CUTS, RAMPS, features
from board_arcade.backgammon.bots.network import HIDDEN, OUTCOMES, SCALE, STORED
from board_arcade.backgammon.moves import Board

Floats = NDArray[np.floating[Any]]
Measures = NDArray[np.uint8]

MEASURE = np.array([ramp.measure for ramp in RAMPS])
LOW = np.array([ramp.low for ramp in RAMPS], np.uint8)
HIGH = np.array([ramp.high for ramp in RAMPS], np.uint8)
SPAN = (HIGH - LOW).astype(np.float32)

MOMENTUM, SMOOTHING = 0.9, 0.999


def measures_of(boards: Iterable[Board]) -> Measures:
    return np.frombuffer(b"".join(map(features, boards)), np.uint8).reshape(-1, len(CUTS))


class Model:
    def __init__(self, chance: np.random.Generator) -> None:
        self.weights: list[Floats] = [
            chance.standard_normal((len(RAMPS), HIDDEN), np.float32) / 12,
            np.zeros(HIDDEN, np.float32),
            chance.standard_normal((HIDDEN, OUTCOMES), np.float32) / 50,
            np.array([0, -2, -4, -2, -4], np.float32),
        ]
        self.means = [np.zeros_like(part) for part in self.weights]
        self.squares = [np.zeros_like(part) for part in self.weights]
        self.steps = 0

    def chances(self, measures: Measures) -> Floats:
        return self._layers(measures)[-1]

    def learn(self, measures: Measures, targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        inputs, hidden, chances = self._layers(measures)
        error = (chances - targets) / len(targets)
        blame = error @ self.weights[2].T * (hidden > 0)
        slopes = inputs.T @ blame, blame.sum(0), hidden.T @ error, error.sum(0)
        self.steps += 1
        rate *= (1 - SMOOTHING**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        for part, mean, square, slope in zip(
            self.weights, self.means, self.squares, slopes, strict=True
        ):
            # The tiny terms keep idle weights from subnormal numbers, which are very slow.
            mean += (1 - MOMENTUM) * (slope - mean) + 1e-20
            square += (1 - SMOOTHING) * (slope * slope - square) + 1e-20
            part -= rate * mean / (np.sqrt(square) + 1e-6)

    def packed(self) -> bytes:
        """The file that the bots read."""
        flat = np.concatenate([part.ravel() for part in self.weights])
        return zlib.compress(STORED.pack(*np.rint(flat * SCALE).astype(int)), 9)

    def _layers(self, measures: Measures) -> tuple[Floats, Floats, Floats]:
        first, first_bias, second, second_bias = self.weights
        inputs = (np.minimum(np.maximum(measures.take(MEASURE, 1), LOW), HIGH) - LOW) / SPAN
        hidden = np.maximum(inputs @ first + first_bias, 0)
        return inputs, hidden, (1 + np.tanh((hidden @ second + second_bias) / 2)) / 2
