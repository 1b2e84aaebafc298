"""Sprint with each of the "Optional parts" in new-game.md. `called` notes which were used."""

from board_arcade.engine.game import Option
from board_arcade.engine.rules import BadSetup, Ruling
from board_arcade.engine.wording import Bond
from sprint.game import Lanes, Sprint, SprintWording
from sprint.rules import GOAL, SprintRules

called = set()


def noted(method):
    def noting(*arguments):
        called.add(method.__name__)
        return method(*arguments)

    return noting


class RelayRules(SprintRules):
    def play_move(self, state, move):
        state, events = super().play_move(state, move)
        return state, (*events, Ruling("baton", move.seat, 1))

    @noted
    def teams(self):
        return ((0,), (1,))


class Track(Lanes):
    piece_radius = 23

    @noted
    def piece_label(self, seat, piece):
        return "AB"[piece]

    @noted
    def facing(self, seat):
        return 2 * seat

    @noted
    def is_home(self, step):
        return step == GOAL


class RelayWording(SprintWording):
    @noted
    def bonds(self, seat, steps):
        return [Bond("pair", (0, 1))] if steps[0] == steps[1] else []

    @noted
    def how_to(self):
        return "Roll the die. Pass the baton."

    @noted
    def offer(self, state, move):
        return f"Run to {move.target}"

    @noted
    def prompt(self, state):
        return "On your marks."

    @noted
    def score(self, seat, steps):
        return f"{sum(steps)} m"


class Relay(Sprint):
    name = "relay"
    version = 3
    stylesheet = "relay/track.css"
    levels = {"normal": "Normal", "slow": "Slow"}
    options = (
        Option("rain", "Rain", "The track is wet.", False),
        Option(name="track", label="Track", help="", default="grass", choices={"grass": "Grass", "ice": "Ice"}),
    )

    def rules(self, setup):
        if setup.options["rain"] and setup.options["track"] == "ice":
            raise BadSetup("Nobody runs on wet ice.")
        return RelayRules(setup.seats)

    def board(self, setup):
        return Track()

    def wording(self, setup):
        return RelayWording()

    def choose(self, setup, state, level):
        called.add(f"choose {level}")
        return state.moves[0]

    @noted
    def hint(self, setup, state):
        return state.moves[0], "It is the nearer runner."

    @noted
    def poster(self, options):
        return "relay/poster.png"

    @noted
    def typical_minutes(self, options):
        return 2
