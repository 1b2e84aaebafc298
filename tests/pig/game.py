from django.utils.translation import gettext, gettext_lazy

from board_arcade.games import BoardGame, Presenter, Roll, Side

from .rules import GOAL, HOLD, PigRules

SIDES = (
    Side("red", "circle", gettext_lazy("Red")),
    Side("blue", "square", gettext_lazy("Blue")),
    Side("green", "diamond", gettext_lazy("Green")),
    Side("yellow", "hexagon", gettext_lazy("Yellow")),
    Side("purple", "circle", gettext_lazy("Purple")),
    Side("orange", "square", gettext_lazy("Orange")),
)


class PigPresenter(Presenter):
    statistics = {"lost": gettext_lazy("Points lost")}

    def narrate(self, played, names):
        if played.action == HOLD:
            line, number = gettext("%(name)s held %(number)d."), played.before.total
        elif played.faces == (1,):
            line, number = gettext("%(name)s rolled 1 and lost %(number)d."), played.before.total
        else:
            line, number = gettext("%(name)s rolled %(number)d."), played.faces[0]
        return line % {"name": names[played.seat], "number": number}

    def label(self, state, action):
        return gettext("Hold %(total)d") % {"total": state.total}

    def positions(self, state):
        return [str(score) for score in state.scores]

    def caption(self, state):
        return gettext("This turn: %(total)d") % {"total": state.total}


class Pig(BoardGame):
    name = "pig"
    seat_counts = (2, 3, 4, 5, 6)

    def title(self, options):
        return gettext("Pig")

    def cover(self, options):
        return "pig/cover.svg"

    def guide(self, options):
        return "pig/guide.html"

    def rules(self, setup):
        return PigRules(setup.seats)

    def sides(self, setup):
        return SIDES[: setup.seats]

    def presenter(self, setup):
        return PigPresenter(setup.rules)

    def choose(self, setup, state, level):
        enough = min(20, GOAL - state.scores[state.turn])
        return HOLD if state.total >= enough else Roll()
