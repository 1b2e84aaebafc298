"""A network with one hidden layer that judges a board for the seat that has just moved."""

from functools import cache
from importlib.resources import files
from math import tanh
from typing import NamedTuple

from board_arcade.engine.layers import (
    FINER,
    SCALE,
    FromMeasures,
    FromUnits,
    Lanes,
    ramps_of,
    read_weights,
)
from board_arcade.engine.sharing import give_way

from ..moves import Board
from ..state import score
from .features import CUTS, features
from .racing import counted_chance, is_countable


class Outlook(NamedTuple):
    """A seat's chances in a game with no cube. Each includes the larger results of its kind."""

    win: float
    gammon: float
    backgammon: float
    lost_gammon: float
    lost_backgammon: float

    @property
    def equity(self) -> float:
        """The score that the seat can expect, less its rival's."""
        win, gammon, backgammon, lost_gammon, lost_backgammon = self
        return 2 * win - 1 + gammon + backgammon - lost_gammon - lost_backgammon

    def for_rival(self) -> "Outlook":
        win, gammon, backgammon, lost_gammon, lost_backgammon = self
        return Outlook(1 - win, lost_gammon, lost_backgammon, gammon, backgammon)


WON = {points: Outlook(1, points > 1, points > 2, 0, 0) for points in (1, 2, 3)}

UNITS, OUTPUTS = 128, len(Outlook._fields)
SHAPES = ((len(ramps_of(CUTS)), UNITS), (1, UNITS), (UNITS, OUTPUTS), (1, OUTPUTS))
HIDDEN, OUTCOMES = Lanes(UNITS, 32), Lanes(OUTPUTS, 64)


class Network:
    def __init__(self, packed: bytes) -> None:
        first, (first_bias,), second, (second_bias,) = read_weights(packed, SHAPES)
        self.first, self.second = FromMeasures(CUTS, first, HIDDEN), FromUnits(second, OUTCOMES)
        self.first_bias = HIDDEN.pack(first_bias) * FINER
        self.second_bias = OUTCOMES.pack(second_bias) * SCALE * FINER

    def outlook(self, board: Board) -> Outlook:
        give_way()
        if won := score(*board):
            return WON[won]
        if is_countable(board):
            return Outlook(counted_chance(board), 0, 0, 0, 0)
        hidden = HIDDEN.unpack(HIDDEN.rectified(self.first.added(features(board), self.first_bias)))
        odds = OUTCOMES.unpack(self.second.added(hidden, self.second_bias))
        return Outlook(*[(1 + tanh(each / (2 * SCALE * SCALE * FINER))) / 2 for each in odds])


@cache
def shipped() -> Network:
    return Network((files(__package__) / "weights.bin").read_bytes())
