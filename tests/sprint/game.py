from django.utils.translation import gettext, gettext_lazy

from board_arcade.games import Board, Game, Side, Wording

from .rules import GOAL, SprintRules

SIDES = (Side("red", "circle", gettext_lazy("Red")), Side("blue", "square", gettext_lazy("Blue")))


class Lanes(Board):
    template = "sprint/board.html"
    width, height = 600, 600

    def point(self, seat, piece, step):
        return 120 + 120 * (2 * seat + piece), 550 - 50 * step

    def art(self):
        lanes = [(seat, piece) for seat in (0, 1) for piece in (0, 1)]
        return {"steps": [self.point(*lane, step) for lane in lanes for step in range(GOAL + 1)]}


class SprintWording(Wording):
    def narrate(self, play, names):
        # A roll is told alone at first, and again with the events of its move.
        if play.events:
            line, number = gettext("%(name)s ran to %(number)d."), play.events[0].target
        else:
            line, number = gettext("%(name)s rolled %(number)d."), play.face
        return line % {"name": names[play.seat], "number": number}

    def position(self, seat, steps):
        return ", ".join(map(str, steps))


class Sprint(Game):
    name = "sprint"
    seat_counts = (2,)

    def title(self, options):
        return gettext("Sprint")

    def cover(self, options):
        return "sprint/cover.svg"

    def guide(self, options):
        return "sprint/guide.html"

    def rules(self, setup):
        return SprintRules(setup.seats)

    def sides(self, setup):
        return SIDES

    def board(self, setup):
        return Lanes()

    def wording(self, setup):
        return SprintWording()

    def choose(self, setup, state, level):
        return max(state.moves, key=lambda move: move.target - move.origin)
