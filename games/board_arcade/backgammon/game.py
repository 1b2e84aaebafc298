from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import (
    THREE_LEVELS,
    Baseline,
    BoardGame,
    Option,
    Options,
    Setup,
    Side,
)
from board_arcade.engine.contract.judge import Judge
from board_arcade.engine.contract.rules import Played, Roll

from .bots.judge import BackgammonJudge
from .bots.levels import LEVELS
from .hints import reason_for, reason_for_cube
from .mat import as_mat
from .presenter import BackgammonPresenter
from .rules import THROW, BackgammonRules
from .state import Action, Position

SIDES = (Side("white", "circle", gettext_lazy("White")), Side("red", "circle", gettext_lazy("Red")))
POINTS = Option(
    "points",
    gettext_lazy("Match length"),
    gettext_lazy(
        "A match is played to so many points, with the doubling cube. Allow 7 minutes a point."
    ),
    default="1",
    choices={
        "1": gettext_lazy("One game"),
        "3": gettext_lazy("To 3"),
        "5": gettext_lazy("To 5"),
        "7": gettext_lazy("To 7"),
    },
    beside_play=True,
)
MINUTES = {1: 10, 3: 20, 5: 35, 7: 45}


class Backgammon(BoardGame):
    name = "backgammon"
    seat_counts = (2,)
    stylesheet = "board_arcade/backgammon/board.css"
    levels = THREE_LEVELS
    options = (POINTS,)
    transcript_suffix = ".mat"

    def title(self, options: Options) -> str:
        return gettext("Backgammon")

    def cover(self, options: Options) -> str:
        return "board_arcade/backgammon/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/backgammon/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return MINUTES[_length(options)]

    def reserves_at(self, setup: Setup) -> int:
        return _length(setup.options)

    def transcript(self, setup: Setup, plays: Sequence[Played], names: Sequence[str]) -> str:
        return as_mat(_length(setup.options), plays, names)

    def guide(self, options: Options) -> str:
        return "board_arcade/backgammon/guide.html"

    def rules(self, setup: Setup) -> BackgammonRules:
        return BackgammonRules(setup.seats, _length(setup.options))

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return SIDES

    def presenter(self, setup: Setup) -> BackgammonPresenter:
        return BackgammonPresenter(setup.rules, setup.sides)

    def choose(self, setup: Setup, state: Position, level: str) -> Action | Roll:
        return LEVELS[level](state) or THROW

    def hint(self, setup: Setup, state: Position) -> tuple[Action | Roll, str]:
        action = self.choose(setup, state, "hard")
        if isinstance(action, tuple):
            return action, str(reason_for(setup.rules, state, action).label)
        return action, reason_for_cube(state, action)

    def judge(self, setup: Setup) -> Judge | None:
        # A host's subclass may have changed the rules.
        return (
            BackgammonJudge() if type(setup.turns) is BackgammonRules and setup.seats == 2 else None
        )

    def baselines(self, setup: Setup) -> dict[str, Baseline]:
        return {"random": lambda state, chance: chance.choice(setup.rules.actions(state))}


def _length(options: Options) -> int:
    # A host's subclass may have replaced the options.
    return int(options.get(POINTS.name, POINTS.default))
