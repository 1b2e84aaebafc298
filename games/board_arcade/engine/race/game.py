"""The base class of a race."""

from abc import abstractmethod
from typing import Any

from ..contract.game import BoardGame, Setup
from .board import Board
from .presenter import RacePresenter
from .rules import Rules
from .turns import RaceTurns
from .wording import Wording


class Game(BoardGame):
    """A race. Its actions are `Move`s, and a board and a wording stand in for a presenter."""

    has_captures: bool = False

    app_icons: str = ""
    """The static folder of its app icons. Naming one gives the game a standalone form, which
    suits only a race of one piece a seat, where a roll is a whole turn and seats never interact."""

    @abstractmethod
    def rules(self, setup: Setup) -> Rules[Any]:
        """The race's rules. Raises `BadSetup` for options and seats that do not go together."""

    @abstractmethod
    def board(self, setup: Setup) -> Board: ...

    @abstractmethod
    def wording(self, setup: Setup) -> Wording[Any]: ...

    def turn_rules(self, setup: Setup) -> RaceTurns:
        return RaceTurns(setup.rules, setup.seats)

    def presenter(self, setup: Setup) -> RacePresenter:
        board, wording = self.board(setup), self.wording(setup)
        return RacePresenter(self.turn_rules(setup), board, wording, self.has_captures)
