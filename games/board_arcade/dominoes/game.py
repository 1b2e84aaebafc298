from collections.abc import Mapping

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
from board_arcade.engine.contract.rules import BadSetup

from .bots import levels
from .presenter import DominoPresenter
from .rules import DominoRules
from .state import Action, Table
from .wording import reason_for

SIDES = (
    Side("yellow", "circle", gettext_lazy("Yellow")),
    Side("red", "square", gettext_lazy("Red")),
    Side("blue", "diamond", gettext_lazy("Blue")),
    Side("purple", "hexagon", gettext_lazy("Purple")),
)
POINTS = Option(
    "points",
    gettext_lazy("Match length"),
    gettext_lazy("The winner of each hand scores the pips that the others still hold."),
    default="0",
    choices={
        "0": gettext_lazy("One hand"),
        "50": gettext_lazy("To 50"),
        "100": gettext_lazy("To 100"),
    },
    beside_play=True,
)
TEAMS = Option(
    "teams",
    gettext_lazy("Teams"),
    gettext_lazy("For four players. Those who sit opposite each other count their pips together."),
)
MINUTES = {"0": 3, "50": 12, "100": 25}


class Dominoes(BoardGame):
    name = "dominoes"
    seat_counts = (2, 3, 4)
    usual_seats = 2
    stylesheet = "board_arcade/dominoes/board.css"
    levels = THREE_LEVELS
    options = (POINTS, TEAMS)

    def title(self, options: Options) -> str:
        return gettext("Dominoes")

    def cover(self, options: Options) -> str:
        return "board_arcade/dominoes/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/dominoes/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return MINUTES[str(options["points"])]

    def minutes_at(self, setup: Setup) -> None:
        """More seats hold no more tiles, so there is no longer game to warn of."""

    def reserves_at(self, setup: Setup) -> int:
        return 1 + int(setup.options["points"]) // 50

    def guide(self, options: Options) -> str:
        return "board_arcade/dominoes/guide.html"

    def rules(self, setup: Setup) -> DominoRules:
        in_teams = TEAMS.is_on(setup.options)
        if in_teams and setup.seats != 4:
            raise BadSetup(gettext("Teams need four players."))
        return DominoRules(setup.seats, int(setup.options["points"]), in_teams)

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return SIDES[: setup.seats]

    def presenter(self, setup: Setup) -> DominoPresenter:
        return DominoPresenter(setup.rules)

    def choose(self, setup: Setup, state: Table, level: str) -> Action:
        return levels.choose(setup.rules, state, level)

    def hint(self, setup: Setup, state: Table) -> tuple[Action, str]:
        action = self.choose(setup, state, "hard")
        return action, reason_for(setup.rules, state, action)

    def baselines(self, setup: Setup) -> Mapping[str, Baseline]:
        return {"heaviest": lambda view, _chance: levels.heaviest(setup.rules, view)}
