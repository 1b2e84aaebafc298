"""Temporal-difference learning: a model plays itself, and learns from its recent positions."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, pow
from pathlib import Path
from random import Random

import numpy as np

from .model import Floats, Measures, Model, unpacked

GAMES_AT_ONCE = 32
RECENT_SHARE = 0.1
"""The share of all positions so far that is still learned from. Older ones were judged poorly."""


class Game(ABC):
    """One game in progress, played through the app's own rules."""

    @abstractmethod
    def options(self, chance: Random) -> list[bytes]:
        """Throws until there is a move, and gives the measures of each position it may lead to."""

    @abstractmethod
    def choose(self, chances: Floats) -> int:
        """Moves to the best of the options, given their chances, and says which that was."""

    @abstractmethod
    def outcome(self) -> Floats | None:
        """The chances that the last position should have had, or None while the game goes on."""

    def as_earlier(self, chances: Floats) -> Floats:
        """A position's chances, as the position before it would give them."""
        return chances


@dataclass(frozen=True)
class Course:
    """How one network is trained. A pair goes from its first value to its last by equal ratios."""

    file: Path
    new_model: Callable[[np.random.Generator], Model]
    new_game: Callable[[Random], Game]
    games: int
    rate: tuple[float, float]
    foresight: tuple[float, float]
    """The λ of TD(λ): how much a position's target comes from further ahead than the next."""
    memory: int
    """The most positions that are kept to learn from."""
    batch: int
    replays: float
    """How often a position is learned from, on average."""
    begins_as: str = ""
    """The course whose weights it starts from."""


class Trail:
    """A game with the positions that it has been through, and what the model made of each."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.seen: list[bytes] = []
        self.judged: list[Floats] = []

    def targets(self, outcome: Floats, foresight: float) -> Floats:
        """What each position should have been judged: its λ-return."""
        targets = (1 - foresight) * np.array(self.judged)
        later = targets[-1] = outcome
        for at in range(len(targets) - 2, -1, -1):
            target = self.game.as_earlier(later)
            later = foresight * target + targets[at]
            targets[at] = target
        return targets


class Training:
    """All that a run depends on, so that a saved one goes on exactly as it would have."""

    def __init__(self, course: Course, seed: int, first_weights: bytes | None = None) -> None:
        self.course = course
        self.dice, self.chance = Random(seed), np.random.default_rng(seed)
        self.model = course.new_model(self.chance)
        if first_weights:
            self.model.weights = unpacked(first_weights, self.model.weights)
        at_once = min(GAMES_AT_ONCE, course.games)
        self.trails = [Trail(course.new_game(self.dice)) for _ in range(at_once)]
        self.seen: list[bytes] = [b""] * course.memory
        self.targets: Floats | None = None
        self.played = self.stored = 0

    @property
    def is_done(self) -> bool:
        return self.played >= self.course.games

    def advance(self) -> None:
        """Makes a move in every game. They go in step, so that one call judges many positions."""
        options = [trail.game.options(self.dice) for trail in self.trails]
        chances, start = self.model.chances(rows([each for own in options for each in own])), 0
        for number, (trail, own) in enumerate(zip(self.trails, options, strict=True)):
            best = trail.game.choose(chances[start : start + len(own)])
            trail.seen.append(own[best])
            trail.judged.append(chances[start + best])
            start += len(own)
            if (outcome := trail.game.outcome()) is not None:
                self._remember(trail, outcome)
                self._learn()
                self.played += 1
                self.trails[number] = Trail(self.course.new_game(self.dice))

    def _remember(self, trail: Trail, outcome: Floats) -> None:
        if self.targets is None:
            self.targets = np.zeros((self.course.memory, len(outcome)), np.float32)
        places = np.arange(self.stored, self.stored + len(trail.seen)) % self.course.memory
        self.targets[places] = trail.targets(outcome, self._now(self.course.foresight))
        for place, measures in zip(places.tolist(), trail.seen, strict=True):
            self.seen[place] = measures
        self.stored += len(places)

    def _learn(self) -> None:
        assert self.targets is not None
        course = self.course
        recent = min(ceil(self.stored * RECENT_SHARE), course.memory)
        while self.model.steps * course.batch < self.stored * course.replays:
            batch = (
                self.stored - 1 - self.chance.integers(recent, size=course.batch)
            ) % course.memory
            measures = rows([self.seen[place] for place in batch.tolist()])
            self.model.learn(measures, self.targets[batch], self._now(course.rate))

    def _now(self, ends: tuple[float, float]) -> float:
        return ends[0] * pow(ends[1] / ends[0], self.played / self.course.games)


def rows(positions: list[bytes]) -> Measures:
    return np.frombuffer(b"".join(positions), np.uint8).reshape(len(positions), -1)
