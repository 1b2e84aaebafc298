"""Split's `BoardGame`, which game-reference.md describes without printing."""

from pig.game import Pig
from split import SplitPresenter, SplitRules


class Split(Pig):
    name = "split"
    seat_counts = (2, 3)

    def title(self, options):
        return "Split"

    def rules(self, setup):
        return SplitRules(setup.seats)

    def presenter(self, setup):
        return SplitPresenter(setup.rules)

    def choose(self, setup, state, level):
        return setup.rules.moves(state)[0]
