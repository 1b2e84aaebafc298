"""Everything that the author of a game or a race imports."""

from .engine.contract.game import BoardGame, Option, Setup, Side, TextOption
from .engine.contract.hiding import Deal, HiddenRules
from .engine.contract.judge import Judge
from .engine.contract.presenter import NOBODY, Area, Mark, Motion, Piece, Presenter, Step, Text
from .engine.contract.rules import BadSetup, Illegal, Played, Reroll, Result, Roll, TurnRules
from .engine.race.board import Board
from .engine.race.game import Game
from .engine.race.rules import WALK, Move, Pieces, Play, Rules, Ruling, Travel
from .engine.race.wording import Bond, Wording

__all__ = [
    "NOBODY",
    "WALK",
    "Area",
    "BadSetup",
    "Board",
    "BoardGame",
    "Bond",
    "Deal",
    "Game",
    "HiddenRules",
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
    "Reroll",
    "Result",
    "Roll",
    "Rules",
    "Ruling",
    "Setup",
    "Side",
    "Step",
    "Text",
    "TextOption",
    "Travel",
    "TurnRules",
    "Wording",
]
