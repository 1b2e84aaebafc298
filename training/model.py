"""A bot's network in floating point, with what it takes to learn."""

import zlib
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from board_arcade.engine.layers import SCALE, Cuts, ramps_of

Floats = NDArray[np.floating[Any]]
Measures = NDArray[np.uint8]

MOMENTUM, SMOOTHING = 0.9, 0.999
HEAVIEST = (2**15 - 1) / SCALE


class Ramps:
    """Turns rows of measures into rows of inputs."""

    def __init__(self, cuts: Cuts) -> None:
        self.measure, low, high = np.array(ramps_of(cuts)).T
        self.low, self.high = low.astype(np.uint8), high.astype(np.uint8)
        self.slope = (1 / (high - low)).astype(np.float32)

    def of(self, measures: Measures) -> Floats:
        clipped = np.minimum(np.maximum(measures.take(self.measure, 1), self.low), self.high)
        inputs: Floats = (clipped - self.low).astype(np.float32)
        inputs *= self.slope
        return inputs


class Model(ABC):
    """A position is a row of measures, and the model gives it a row of chances."""

    def __init__(self, weights: list[Floats]) -> None:
        self.weights = weights
        self.means = [np.zeros_like(part) for part in weights]
        self.squares = [np.zeros_like(part) for part in weights]
        self.steps = 0

    @abstractmethod
    def chances(self, measures: Measures) -> Floats: ...

    @abstractmethod
    def slopes(self, measures: Measures, targets: Floats) -> list[Floats]:
        """The gradient of the mean cross-entropy, for each table of weights."""

    def learn(self, measures: Measures, targets: Floats, rate: float) -> None:
        """One step of Adam."""
        self.steps += 1
        rate *= (1 - SMOOTHING**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        for part, mean, square, slope in zip(
            self.weights, self.means, self.squares, self.slopes(measures, targets), strict=True
        ):
            # The tiny terms keep idle weights from subnormal numbers, which are very slow.
            mean += (1 - MOMENTUM) * (slope - mean) + 1e-20
            square += (1 - SMOOTHING) * (slope * slope - square) + 1e-20
            part -= rate * mean / (np.sqrt(square) + 1e-7)
            part.clip(-HEAVIEST, HEAVIEST, out=part)

    def packed(self) -> bytes:
        """The file that the bots read."""
        flat = np.concatenate([part.ravel() for part in self.weights])
        return zlib.compress(np.rint(flat * SCALE).astype("<i2").tobytes(), 9)


def unpacked(packed: bytes, like: list[Floats]) -> list[Floats]:
    flat = np.frombuffer(zlib.decompress(packed), "<i2").astype(np.float32) / SCALE
    parts = np.split(flat, np.cumsum([part.size for part in like])[:-1])
    return [part.reshape(other.shape) for part, other in zip(parts, like, strict=True)]
