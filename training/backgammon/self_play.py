"""Temporal-difference learning: the model plays itself, and learns from its recent positions."""

from collections.abc import Iterator
from math import ceil, pow
from random import Random

import numpy as np

from board_arcade.backgammon.bots.features import CUTS
from board_arcade.backgammon.bots.network import OUTCOMES
from board_arcade.backgammon.bots.racing import best_in_race
from board_arcade.backgammon.moves import Board, dice_of, plays
from board_arcade.backgammon.state import START, is_race, score

from .model import Floats, Measures, Model, measures_of

GAMES_AT_ONCE = 32
MEMORY = 100_000
"""The most positions that are kept to learn from."""
RECENT_SHARE = 0.1
"""The share of all positions so far that is still learned from. Older ones were judged poorly."""
BATCH = 256
REPLAYS = 8
"""How often a position is learned from, on average."""

# Each goes from its first value to its second in the course of training, by equal ratios.
RATE = 2e-3, 5e-5
LAMBDA = 0.8, 0.3

WILD_SHARE, WILD_TURNS = 0.2, 30
"""Some games begin with random turns, to show the model what beginners' positions are like."""

WORTH = np.array([2, 1, 1, -1, -1], np.float32)
ENDINGS = {points: np.array([1, points > 1, points > 2, 0, 0], np.float32) for points in (1, 2, 3)}


class Game:
    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.board: Board = START, START
        self.seen: list[Measures] = []
        self.judged: list[Floats] = []
        if chance.random() < WILD_SHARE:
            for _ in range(chance.randrange(WILD_TURNS)):
                self.board = chance.choice(self.throw())

    def throw(self) -> list[Board]:
        """The boards that the next seat can choose from."""
        board = self.board[1], self.board[0]
        boards = plays(board, dice_of(self.chance.randint(1, 6), self.chance.randint(1, 6)))
        return [best_in_race(boards)] if is_race(*board) else list(boards)

    def targets(self, share: float) -> Floats:
        """What each position should have been judged: its λ-return, with `share` as λ."""
        targets = [ENDINGS[score(*self.board)]]
        for judged in reversed(self.judged[1:]):
            later = targets[-1] if len(targets) == 1 else share * targets[-1] + (1 - share) * judged
            targets.append(_for_rival(later))
        return np.array(targets[::-1])


def _for_rival(chances: Floats) -> Floats:
    swapped = chances[[0, 3, 4, 1, 2]]
    swapped[0] = 1 - swapped[0]
    return swapped


def finished_games(model: Model, chance: Random) -> Iterator[Game]:
    """Games go in step, so that the model judges many boards in one call."""
    games = [Game(chance) for _ in range(GAMES_AT_ONCE)]
    while True:
        choices = [game.throw() for game in games]
        measures = measures_of(board for boards in choices for board in boards)
        chances = model.chances(measures)
        worths, start = chances @ WORTH, 0
        for number, (game, boards) in enumerate(zip(games, choices, strict=True)):
            best = int(worths[start : start + len(boards)].argmax())
            game.board = boards[best]
            game.seen.append(measures[start + best])
            game.judged.append(chances[start + best])
            start += len(boards)
            if score(*game.board):
                yield game
                games[number] = Game(chance)


def train(games: int, seed: int) -> Iterator[Model]:
    """Yields the model after each game."""
    chance = np.random.default_rng(seed)
    model = Model(chance)
    seen = np.zeros((MEMORY, len(CUTS)), np.uint8)
    targets = np.zeros((MEMORY, OUTCOMES), np.float32)
    stored = 0
    for number, game in zip(range(games), finished_games(model, Random(seed)), strict=False):
        progress = number / games
        places = np.arange(stored, stored + len(game.seen)) % MEMORY
        seen[places], targets[places] = game.seen, game.targets(_between(LAMBDA, progress))
        stored += len(places)
        recent = min(ceil(stored * RECENT_SHARE), MEMORY)
        while model.steps * BATCH < stored * REPLAYS:
            batch = (stored - 1 - chance.integers(recent, size=BATCH)) % MEMORY
            model.learn(seen[batch], targets[batch], _between(RATE, progress))
        yield model


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] * pow(ends[1] / ends[0], progress)
