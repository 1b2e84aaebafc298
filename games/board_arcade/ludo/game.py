from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy

from board_arcade.engine.contract.game import THREE_LEVELS, Baseline, Option, Options, Setup, Side
from board_arcade.engine.contract.judge import Judge
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.engine.race.game import PLAY_ON, Game, is_played_by, plays_on
from board_arcade.engine.race.rules import Move
from board_arcade.engine.thinking import quick

from .boards.cross import CrossBoard
from .boards.ludo import LudoBoard
from .boards.parchis import ParchisBoard
from .bots.baselines import BASELINES
from .bots.judge import LudoJudge
from .bots.levels import LEVELS
from .hints import reason_for
from .parchis import ParchisRules
from .rules import Cross, LudoRules
from .track import Track
from .wording import LudoWording, ParchisWording

RED = Side("red", "circle", gettext_lazy("Red"))
GREEN = Side("green", "square", gettext_lazy("Green"))
YELLOW = Side("yellow", "diamond", gettext_lazy("Yellow"))
BLUE = Side("blue", "hexagon", gettext_lazy("Blue"))
# Only a board of six arms has these. One is lighter than the rest and one darker, so that they stay
# apart for people who are colour-blind.
EXTRA_COLOURS = (
    Side("plum", "triangle", gettext_lazy("Plum")),
    Side("sky", "cross", gettext_lazy("Sky")),
)

TITLES = {"ludo": gettext_lazy("Ludo"), "parchis": gettext_lazy("Parchís")}
SWITCHES = ("quick", "walls", "teams", "enter_on_one", "three_tries", "head_start")
# For the fuller tables, the minutes of a full game and of a quick one. They grow as the number of
# rolls does, which for six at Ludo is 1,050 between normal bots and 1,400 between random ones.
MINUTES = {
    ("ludo", 5): (35, 20),
    ("ludo", 6): (50, 25),
    ("parchis", 5): (30, 15),
    ("parchis", 6): (40, 20),
}


class Variant(NamedTuple):
    colours: tuple[Side, ...]
    rules: type[LudoRules]
    board: type[CrossBoard]
    wording: type[LudoWording]


VARIANTS: dict[str | bool, Variant] = {
    "ludo": Variant((RED, GREEN, YELLOW, BLUE), LudoRules, LudoBoard, LudoWording),
    "parchis": Variant((YELLOW, BLUE, RED, GREEN), ParchisRules, ParchisBoard, ParchisWording),
}


class Ludo(Game):
    name = "ludo"
    stylesheet = "board_arcade/ludo/board.css"
    seat_counts = (2, 3, 4, 5, 6)
    usual_seats = 4
    has_captures = True
    levels = THREE_LEVELS
    options = (
        Option("board", gettext_lazy("Board"), default="ludo", choices=TITLES),
        Option("quick", gettext_lazy("Quick game"), gettext_lazy("Two pieces home are enough.")),
        Option(
            "walls",
            gettext_lazy("Walls"),
            gettext_lazy("Rivals cannot pass a pair."),
            needs={"board": "ludo"},
        ),
        Option("teams", gettext_lazy("Teams"), gettext_lazy("Opposite seats win together.")),
        Option(
            "enter_on_one",
            gettext_lazy("Out on a 1"),
            gettext_lazy("A 1 also brings a piece out."),
            needs={"board": "ludo"},
            house_rule=True,
        ),
        Option(
            "three_tries",
            gettext_lazy("Three tries"),
            gettext_lazy("With no piece out, you get three rolls to bring one out."),
            needs={"board": "ludo"},
            house_rule=True,
        ),
        Option(
            "head_start",
            gettext_lazy("Head start"),
            gettext_lazy("Everyone begins with one piece out."),
            house_rule=True,
        ),
        PLAY_ON,
    )

    def title(self, options: Options) -> str:
        return str(TITLES[str(options["board"])])

    def cover(self, options: Options) -> str:
        return f"board_arcade/ludo/{options['board']}-cover.svg"

    def poster(self, options: Options) -> str:
        return f"board_arcade/ludo/{options['board']}-cover.jpg"

    def typical_minutes(self, options: Options) -> int:
        return 10 if options["quick"] else 15

    def minutes_at(self, setup: Setup) -> int:
        options = setup.options
        minutes = MINUTES.get((str(options["board"]), setup.seats))
        return minutes[bool(options["quick"])] if minutes else self.typical_minutes(options)

    def reserves_at(self, setup: Setup) -> int:
        return 2 if setup.seats > 4 else 1

    def guide(self, options: Options) -> str:
        return f"board_arcade/ludo/{options['board']}_guide.html"

    def colours(self, options: Options) -> tuple[Side, ...]:
        return VARIANTS[options["board"]].colours

    def rules(self, setup: Setup) -> LudoRules:
        on = {name: setup.options.get(name) is True for name in SWITCHES}
        if on["walls"] and setup.options["board"] == "parchis":
            raise BadSetup(gettext("Parchís has no walls option: its blockades always apply."))
        for option in self.options:
            if on.get(option.name) and not option.applies(setup.options):
                words = gettext("“%(option)s” is only for the Ludo board.")
                raise BadSetup(words % {"option": option.label})
        if on["teams"] and setup.seats not in (4, 6):
            raise BadSetup(gettext("Teams need four or six players."))
        variant = VARIANTS[setup.options["board"]]
        return variant.rules(setup.seats, **on, play_on=plays_on(setup, on["teams"]))

    def sides(self, setup: Setup) -> tuple[Side, ...]:
        colours = (*self.colours(setup.options), *EXTRA_COLOURS)
        return tuple(colours[arm] for arm in _arms(setup))

    def board(self, setup: Setup) -> CrossBoard:
        variant = VARIANTS[setup.options["board"]]
        return variant.board(_track(setup), (*variant.colours, *EXTRA_COLOURS), _arms(setup))

    def wording(self, setup: Setup) -> LudoWording:
        variant = VARIANTS[setup.options["board"]]
        return variant.wording(setup.rules, setup.sides, _arms(setup))

    @quick
    def choose(self, setup: Setup, state: Cross, level: str) -> Move:
        return LEVELS[level](setup.rules, state)

    def hint(self, setup: Setup, state: Cross) -> tuple[Move, str]:
        move = self.choose(setup, state, "hard")
        return move, str(reason_for(setup.rules, state, move).label)

    def judge(self, setup: Setup) -> Judge | None:
        is_known = is_played_by(setup, LudoRules, ParchisRules) and setup.seats in Ludo.seat_counts
        return LudoJudge(setup.rules) if is_known else None

    def baselines(self, setup: Setup) -> dict[str, Baseline]:
        return {name: partial(player, setup.rules) for name, player in BASELINES.items()}


def _track(setup: Setup) -> Track:
    track: Track = setup.rules.track
    return track


def _arms(setup: Setup) -> tuple[int, ...]:
    return _track(setup).arms_of(setup.seats, setup.colour)
