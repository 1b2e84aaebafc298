"""The base class of a race, and its option to play on for places."""

from abc import abstractmethod
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from ..contract.game import BoardGame, Option, Setup
from ..contract.rules import BadSetup
from .board import Board
from .presenter import RacePresenter
from .rules import Rules
from .turns import RaceTurns
from .wording import Wording

PLAY_ON = Option(
    "play_on",
    gettext_lazy("Play on for places"),
    gettext_lazy("After the winner, the rest race for the other places."),
    house_rule=True,
)


def plays_on(setup: Setup, in_teams: bool = False) -> bool:
    is_on = PLAY_ON.is_on(setup.options)
    if is_on and (setup.seats < 3 or in_teams):
        raise BadSetup(gettext("Playing on for places needs three players or more, and no teams."))
    return is_on


def is_played_by(setup: Setup, *kinds: type) -> bool:
    """Whether the rules are of one of `kinds`, with nothing changed by a host's subclass."""
    return type(setup.rules) in kinds and type(setup.turns) is RaceTurns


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
