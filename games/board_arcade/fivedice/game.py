from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import THREE_LEVELS, BoardGame, Options, Setup, Side
from board_arcade.engine.contract.judge import Judge

from .bots.judge import FiveDiceJudge
from .bots.levels import LEVELS
from .presenter import FiveDicePresenter
from .rules import Action, FiveDiceRules, Round
from .wording import reason_for

# Each shape has room for two digits.
SIDES = (
    Side("blue", "circle", gettext_lazy("Blue")),
    Side("red", "square", gettext_lazy("Red")),
    Side("green", "hexagon", gettext_lazy("Green")),
    Side("yellow", "diamond", gettext_lazy("Yellow")),
    Side("purple", "square", gettext_lazy("Purple")),
    Side("orange", "circle", gettext_lazy("Orange")),
)
MINUTES_A_SEAT = 3


class FiveDice(BoardGame):
    name = "fivedice"
    seat_counts = (1, 2, 3, 4, 5, 6)
    usual_seats = 2
    stylesheet = "board_arcade/fivedice/board.css"
    levels = THREE_LEVELS

    def title(self, options: Options) -> str:
        return gettext("Five Dice")

    def cover(self, options: Options) -> str:
        return "board_arcade/fivedice/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/fivedice/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return MINUTES_A_SEAT * self.usual_seats

    def minutes_at(self, setup: Setup) -> int:
        return MINUTES_A_SEAT * setup.seats

    def guide(self, options: Options) -> str:
        return "board_arcade/fivedice/guide.html"

    def rules(self, setup: Setup) -> FiveDiceRules:
        return FiveDiceRules(setup.seats)

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return SIDES[: setup.seats]

    def presenter(self, setup: Setup) -> FiveDicePresenter:
        return FiveDicePresenter(setup.rules)

    def choose(self, setup: Setup, state: Round, level: str) -> Action:
        return LEVELS[level](state)

    def hint(self, setup: Setup, state: Round) -> tuple[Action, str]:
        action = self.choose(setup, state, "hard")
        return action, reason_for(state, action)

    def judge(self, setup: Setup) -> Judge | None:
        # A host's subclass may have changed the rules.
        return FiveDiceJudge() if type(setup.turns) is FiveDiceRules else None
