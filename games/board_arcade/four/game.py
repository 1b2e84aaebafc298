from collections.abc import Mapping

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

from .bots.judge import FourJudge
from .bots.levels import BASELINES, LEVELS
from .hints import reason_for
from .presenter import SYMBOLS, FourPresenter
from .rules import Drop, FourRules, Grid

SIDES = (
    Side("orange", "circle", gettext_lazy("Orange"), SYMBOLS[0]),
    Side("teal", "circle", gettext_lazy("Teal"), SYMBOLS[1]),
)


class FourInARow(BoardGame):
    name = "four"
    seat_counts = (2,)
    stylesheet = "board_arcade/four/board.css"
    levels = THREE_LEVELS

    def title(self, options: Options) -> str:
        return gettext("Four in a Row")

    def cover(self, options: Options) -> str:
        return "board_arcade/four/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/four/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return 3

    def guide(self, options: Options) -> str:
        return "board_arcade/four/guide.html"

    def rules(self, setup: Setup) -> FourRules:
        return FourRules(setup.seats)

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return SIDES

    def presenter(self, setup: Setup) -> FourPresenter:
        return FourPresenter(setup.rules)

    def choose(self, setup: Setup, state: Grid, level: str) -> Drop:
        return LEVELS[level](state)

    def hint(self, setup: Setup, state: Grid) -> tuple[Drop, str]:
        drop = self.choose(setup, state, "hard")
        return drop, str(reason_for(state, drop).label)

    def judge(self, setup: Setup) -> Judge | None:
        # A host's subclass may have changed the rules.
        return FourJudge() if type(setup.turns) is FourRules and setup.seats == 2 else None

    def baselines(self, setup: Setup) -> Mapping[str, Baseline]:
        return BASELINES
