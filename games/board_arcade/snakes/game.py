from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import Options, Setup, Side
from board_arcade.engine.race.game import Game

from .board import SnakesBoard
from .rules import SnakesRules
from .wording import SnakesWording

COUNTERS = (
    Side("teal", "circle", gettext_lazy("Teal"), "A"),
    Side("orange", "circle", gettext_lazy("Orange"), "B"),
    Side("purple", "circle", gettext_lazy("Purple"), "C"),
    Side("blue", "circle", gettext_lazy("Blue"), "D"),
)
# Alone with bots, the player is Y and the bots go by their letters.
SOLO_COUNTERS = tuple(
    counter._replace(name=letter, letter=letter)
    for counter, letter in zip(COUNTERS, "YABC", strict=True)
)


class Snakes(Game):
    name = "snakes"
    stylesheet = "board_arcade/snakes/board.css"
    has_choices = False
    keeps_solo_matches = False
    app_icons = "board_arcade/snakes/app"

    def title(self, options: Options) -> str:
        return gettext("Snakes and Ladders")

    def cover(self, options: Options) -> str:
        return "board_arcade/snakes/cover.svg"

    def poster(self, options: Options) -> str:
        return "board_arcade/snakes/cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return 5

    def guide(self, options: Options) -> str:
        return "board_arcade/snakes/guide.html"

    def rules(self, setup: Setup) -> SnakesRules:
        return SnakesRules(setup.seats)

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        return (SOLO_COUNTERS if setup.solo else COUNTERS)[: setup.seats]

    def board(self, setup: Setup) -> SnakesBoard:
        return SnakesBoard([side.letter for side in setup.sides])

    def wording(self, setup: Setup) -> SnakesWording:
        return SnakesWording()
