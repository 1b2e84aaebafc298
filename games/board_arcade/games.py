"""Everything that the author of a game or a race imports."""

from .engine.contract.game import BoardGame, Option, Setup, Side, TextOption
from .engine.contract.judge import Judge
from .engine.contract.presenter import Area, Mark, Motion, Piece, Presenter, Step
from .engine.contract.rules import BadSetup, Illegal, Played, Result, Roll, TurnRules
from .engine.race.board import Board
from .engine.race.game import Game
from .engine.race.rules import WALK, Move, Pieces, Play, Rules, Ruling, Travel
from .engine.race.wording import Bond, Wording

__all__ = [
    "WALK",
    "Area",
    "BadSetup",
    "Board",
    "BoardGame",
    "Bond",
    "Game",
    "Illegal",
    "Judge",
    "Mark",
    "Motion",
    "Move",
    "Option",
    "Piece",
    "Pieces",
    "Play",
    "Played",
    "Presenter",
    "Result",
    "Roll",
    "Rules",
    "Ruling",
    "Setup",
    "Side",
    "Step",
    "TextOption",
    "Travel",
    "TurnRules",
    "Wording",
]
