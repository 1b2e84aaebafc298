from functools import lru_cache
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import Option, Options, Setup, Side
from board_arcade.engine.contract.judge import Judge
from board_arcade.engine.race.game import PLAY_ON, Game, is_played_by, plays_on

from .board import SnakesBoard
from .examples import examples
from .judge import SnakesJudge
from .layouts import STANDARD, mean_turns
from .own_board import OwnBoard, layout_of
from .rules import SnakesRules
from .wording import SnakesWording

COUNTERS = (
    Side("teal", "circle", gettext_lazy("Teal"), "A"),
    Side("orange", "circle", gettext_lazy("Orange"), "B"),
    Side("purple", "circle", gettext_lazy("Purple"), "C"),
    Side("blue", "circle", gettext_lazy("Blue"), "D"),
    Side("yellow", "diamond", gettext_lazy("Yellow"), "E"),
    Side("red", "square", gettext_lazy("Red"), "F"),
)
# Alone with bots, the player is Y and the bots go by their letters.
SOLO_COUNTERS = tuple(
    counter._replace(name=letter, letter=letter)
    for counter, letter in zip(COUNTERS, "YABCDE", strict=True)
)
STANDARD_MINUTES = 5
# How many times the rolls of four players a fuller table makes.
LONGER = {5: 1.2, 6: 1.35}
# A board that an earlier release accepted can take years, and the catalog then gives no time.
MOST_MINUTES = 120


class Snakes(Game):
    name = "snakes"
    stylesheet = "board_arcade/snakes/board.css"
    seat_counts = (2, 3, 4, 5, 6)
    usual_seats = 4
    has_choices = False
    keeps_solo_matches = False
    app_icons = "board_arcade/snakes/app"
    options = (
        Option(
            "six_again",
            gettext_lazy("Sixes roll again"),
            gettext_lazy("Every 6 earns another roll."),
            house_rule=True,
        ),
        Option(
            "bounce",
            gettext_lazy("Bounce back"),
            gettext_lazy("A roll past 100 walks back by the rest."),
            house_rule=True,
        ),
        PLAY_ON,
        OwnBoard(
            "jumps",
            gettext_lazy("Own board"),
            gettext_lazy(
                "Each snake and ladder as its start and its end, such as 3-22 or 17-4. You can "
                "paste two columns of a spreadsheet. Leave it empty for the standard board."
            ),
        ),
    )

    def title(self, options: Options) -> str:
        return gettext("Snakes and Ladders")

    def cover(self, options: Options) -> str:
        return "board_arcade/snakes/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/snakes/cover.jpg"

    def typical_minutes(self, options: Options) -> int | None:
        minutes = _minutes(tuple(options.items()))
        return minutes if minutes <= MOST_MINUTES else None

    def minutes_at(self, setup: Setup) -> int | None:
        minutes = self.typical_minutes(setup.options)
        return minutes and round(minutes * LONGER.get(setup.seats, 1))

    def guide_facts(self, setup: Setup) -> dict[str, Any]:
        return examples(layout_of(setup.options), bool(setup.options.get("bounce")))

    def guide(self, options: Options) -> str:
        return "board_arcade/snakes/guide.html"

    def rules(self, setup: Setup) -> SnakesRules:
        # A host's subclass may have replaced the options.
        return SnakesRules(
            setup.seats,
            layout_of(setup.options),
            six_again=bool(setup.options.get("six_again")),
            bounce=bool(setup.options.get("bounce")),
            play_on=plays_on(setup),
        )

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return (SOLO_COUNTERS if setup.solo else COUNTERS)[: setup.seats]

    def board(self, setup: Setup) -> SnakesBoard:
        return SnakesBoard([side.letter for side in setup.sides], layout_of(setup.options))

    def wording(self, setup: Setup) -> SnakesWording:
        return SnakesWording(setup.rules)

    def judge(self, setup: Setup) -> Judge | None:
        return SnakesJudge(setup.rules) if is_played_by(setup, SnakesRules) else None


@lru_cache(maxsize=128)
def _minutes(chosen: tuple[tuple[str, str | bool], ...]) -> int:
    options = dict(chosen)
    rolls = mean_turns(layout_of(options), bool(options.get("bounce")))
    return max(1, round(STANDARD_MINUTES * rolls / mean_turns(STANDARD)))
