from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import (
    THREE_LEVELS,
    Baseline,
    BoardGame,
    Options,
    Setup,
    Side,
)
from board_arcade.engine.contract.judge import Judge

from .bots.judge import BackgammonJudge
from .bots.levels import LEVELS
from .hints import reason_for
from .presenter import BackgammonPresenter
from .rules import BackgammonRules
from .state import Move, Position

SIDES = (Side("white", "circle", gettext_lazy("White")), Side("red", "circle", gettext_lazy("Red")))


class Backgammon(BoardGame):
    name = "backgammon"
    seat_counts = (2,)
    stylesheet = "board_arcade/backgammon/board.css"
    levels = THREE_LEVELS

    def title(self, options: Options) -> str:
        return gettext("Backgammon")

    def cover(self, options: Options) -> str:
        return "board_arcade/backgammon/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/backgammon/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return 10

    def guide(self, options: Options) -> str:
        return "board_arcade/backgammon/guide.html"

    def rules(self, setup: Setup) -> BackgammonRules:
        return BackgammonRules(setup.seats)

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return SIDES

    def presenter(self, setup: Setup) -> BackgammonPresenter:
        return BackgammonPresenter(setup.rules, setup.sides)

    def choose(self, setup: Setup, state: Position, level: str) -> Move:
        return LEVELS[level](state)

    def hint(self, setup: Setup, state: Position) -> tuple[Move, str]:
        move = self.choose(setup, state, "hard")
        return move, str(reason_for(setup.rules, state, move).label)

    def judge(self, setup: Setup) -> Judge | None:
        # A host's subclass may have changed the rules.
        return (
            BackgammonJudge() if type(setup.turns) is BackgammonRules and setup.seats == 2 else None
        )

    def baselines(self, setup: Setup) -> dict[str, Baseline]:
        return {"random": lambda state, chance: chance.choice(setup.rules.moves(state))}
