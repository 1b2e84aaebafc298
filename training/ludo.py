"""Ludo and Parchís for the trainer. Every seat is played by the network that is learning."""

from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board_arcade.ludo.bots import network
from board_arcade.ludo.bots.features import (
    PIECE_CUTS,
    PIECE_MEASURES,
    SEAT_CUTS,
    SEAT_MEASURES,
    features,
)
from board_arcade.ludo.bots.levels import outcomes
from board_arcade.ludo.parchis import ParchisRules
from board_arcade.ludo.rules import Cross, LudoRules
from board_arcade.ludo.track import PIECES

from .model import Floats, Measures, Model, Ramps
from .trainer import Course, Game

SEAT_RAMPS, PIECE_RAMPS = Ramps(SEAT_CUTS), Ramps(PIECE_CUTS)
MOST_SEATS = 6
SEAT_WIDTH = SEAT_MEASURES + PIECES * PIECE_MEASURES

SIDES = np.eye(MOST_SEATS, dtype=np.float32)
TEAMS = np.array([SIDES[np.arange(MOST_SEATS) % max(n, 1)] for n in range(MOST_SEATS + 1)])
"""For each number of sides, which side each seat is on."""

Tables = dict[tuple[int, bool], float]
"""The share of the games for each number of seats, without teams and with them."""
FOUR_ARMS: Tables = {(4, False): 14, (3, False): 2, (2, False): 3, (4, True): 2}
SIX_ARMS: Tables = {(6, False): 2, (5, False): 0.5, (6, True): 0.5}
ANY_ARMS = FOUR_ARMS | SIX_ARMS
WALLS_SHARE = 0.15


class Layers(NamedTuple):
    """A batch on its way through the model, with a row for each seat or piece that is there."""

    has_seat: NDArray[np.bool_]
    has_piece: NDArray[np.bool_]
    teams: Floats
    seat_inputs: Floats
    piece_inputs: Floats
    piece_units: Floats
    pooled: Floats
    seat_units: Floats
    chances: Floats


class LudoModel(Model):
    def __init__(self, chance: np.random.Generator) -> None:
        spreads = 0.12, 0.08, 0.12, 0.12, 0, 0.05
        super().__init__(
            [
                chance.standard_normal(shape, np.float32) * spread
                for shape, spread in zip(network.SHAPES, spreads, strict=True)
            ]
        )

    def chances(self, measures: Measures) -> Floats:
        return self._layers(measures).chances

    def slopes(self, measures: Measures, targets: Floats) -> list[Floats]:
        at = self._layers(measures)
        by_side = (at.chances - targets) / len(targets)
        error = np.einsum("psk,pk->ps", at.teams, by_side)[at.has_seat][:, None]
        seat_blame = error * self.weights[5] * (at.seat_units > 0)
        owners = at.has_piece.nonzero()[0]
        piece_blame = (seat_blame @ self.weights[2].T)[owners] * (at.piece_units > 0)
        return [
            at.piece_inputs.T @ piece_blame,
            at.seat_inputs[owners].T @ piece_blame,
            at.pooled.T @ seat_blame,
            at.seat_inputs.T @ seat_blame,
            seat_blame.sum(0),
            error.T @ at.seat_units,
        ]

    def _layers(self, measures: Measures) -> Layers:
        piece, context, second, seat, bias, output = self.weights
        seats = measures.reshape(len(measures), MOST_SEATS, SEAT_WIDTH)
        # The first measure of a seat or a piece is never 0, and padding always is.
        has_seat = seats[:, :, 0] > 0
        views = seats[has_seat]
        pieces = views[:, SEAT_MEASURES:].reshape(len(views), PIECES, PIECE_MEASURES)
        has_piece = pieces[:, :, 0] > 0
        seat_inputs, piece_inputs = SEAT_RAMPS.of(views), PIECE_RAMPS.of(pieces[has_piece])
        shared = (seat_inputs @ context)[has_piece.nonzero()[0]]
        piece_units = np.maximum(piece_inputs @ piece + shared, 0)
        spread = np.zeros((PIECES, len(views), network.PIECE_UNITS), np.float32)
        spread.transpose(1, 0, 2)[has_piece] = piece_units
        pooled = spread.sum(0)
        seat_units = np.maximum(pooled @ second + seat_inputs @ seat + bias, 0)
        strengths = np.zeros(has_seat.shape, np.float32)
        strengths[has_seat] = seat_units @ output[0]
        teams = TEAMS[seats[:, 0, 1]]
        sides = np.where(teams.any(1), np.einsum("psk,ps->pk", teams, strengths), -np.inf)
        odds = np.exp(sides - sides.max(1, keepdims=True))
        chances = odds / odds.sum(1, keepdims=True)
        return Layers(
            has_seat,
            has_piece,
            teams,
            seat_inputs,
            piece_inputs,
            piece_units,
            pooled,
            seat_units,
            chances,
        )


class LudoGame(Game):
    def __init__(
        self,
        kind: type[LudoRules],
        tables: Tables,
        quick: bool,
        chance: Random,
    ) -> None:
        [(seats, teams)] = chance.choices(list(tables), list(tables.values()))
        walls = kind is LudoRules and chance.random() < WALLS_SHARE
        self.rules = _rules(kind, seats, teams, quick, walls)
        self.state = self.rules.start(chance.randrange(seats))
        self.states: list[Cross] = []

    def options(self, chance: Random) -> list[bytes]:
        rules, state = self.rules, self.state
        while not state.moves:
            state, _ = rules.play_roll(state, 1 + int(6 * chance.random()))
        self.state = state
        states = [after for move in state.moves for after in outcomes(rules, state, move)]
        self.states = [after for after in states if after.winners][:1] or states
        return [measures_of(rules, after) for after in self.states]

    def choose(self, chances: Floats) -> int:
        best = int(chances[:, self.rules.team[self.state.turn]].argmax())
        self.state = self.states[best]
        return best

    def outcome(self) -> Floats | None:
        winners = self.state.winners
        return SIDES[self.rules.team[winners[0]]] if winners else None


def measures_of(rules: LudoRules, state: Cross) -> bytes:
    views = [view.ljust(SEAT_WIDTH, b"\0") for view in features(rules, state, range(rules.seats))]
    return b"".join(views).ljust(MOST_SEATS * SEAT_WIDTH, b"\0")


@cache
def _rules(kind: type[LudoRules], seats: int, teams: bool, quick: bool, walls: bool) -> LudoRules:
    return kind(seats, teams=teams, quick=quick, walls=walls)


def _course(name: str, tables: Tables, games: int, rate: float, begins_as: str = "") -> Course:
    kind = ParchisRules if name.startswith("parchis") else LudoRules
    return Course(
        Path(network.__file__).with_name("weights") / f"{name}.bin",
        LudoModel,
        partial(LudoGame, kind, tables, name.endswith("quick")),
        games,
        rate=(rate, 2e-5),
        foresight=(0.93, 0.7),
        memory=60_000,
        batch=512,
        replays=2,
        begins_as=begins_as,
    )


# Most of what one network knows holds for the next, which then needs fewer games.
COURSES = {
    "ludo": _course("ludo", FOUR_ARMS, 45_000, 1.5e-3),
    "ludo-six": _course("ludo-six", SIX_ARMS, 2_500, 4e-4, "ludo"),
    "ludo-quick": _course("ludo-quick", ANY_ARMS, 6_000, 6e-4, "ludo"),
    "parchis": _course("parchis", FOUR_ARMS, 24_000, 1e-3, "ludo"),
    "parchis-six": _course("parchis-six", SIX_ARMS, 1_500, 4e-4, "parchis"),
    "parchis-quick": _course("parchis-quick", ANY_ARMS, 5_000, 6e-4, "parchis"),
}
