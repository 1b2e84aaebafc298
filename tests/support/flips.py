"""A host's game of black and white, with many moves, small labelled discs and flips."""

from typing import NamedTuple

from board_arcade.games import NOBODY, Piece, Presenter, Result, Side, Step, Text, TurnRules

from .stones import Stones

CELLS = range(20)


class Row(NamedTuple):
    turn: int
    owners: tuple[int | None, ...] = (None,) * 19 + (1,)


class FlipRules(TurnRules):
    """A disc flips every other disc. The row is full after nineteen."""

    def start(self, turn):
        return Row(turn)

    def actions(self, state):
        return [cell for cell in CELLS if state.owners[cell] is None]

    def act(self, state, action):
        taken = (cell == action or state.owners[cell] is not None for cell in CELLS)
        return Row(1 - state.turn, tuple(state.turn if each else None for each in taken)), ()

    def result(self, state):
        return None if None in state.owners else Result((1, 1))


def point(cell):
    return 60 + 120 * (cell % 5), 120 + 120 * (cell // 5)


class FlipPresenter(Presenter):
    template = "board_arcade/table/no_board.html"
    piece_radius = 50

    def narrate(self, played, names):
        return f"{names[played.seat]} took {played.action}."

    def positions(self, state):
        return [str(state.owners.count(seat)) for seat in (0, 1)]

    def pieces(self, state):
        # The last cell comes first, so that a flip is found before the disc that caused it.
        owned = ((cell, state.owners[cell]) for cell in reversed(CELLS))
        discs = [Piece(seat, x, *point(x), 0.5, str(x)) for x, seat in owned if seat is not None]
        return [*discs, Piece(NOBODY, "post", 570, 30, 0.4)]

    def lettering(self, state):
        return [Text(f"<b>{state.owners.count(None)}</b> free", 10, 30, align="start")]

    def steps(self, state):
        return [Step(f"Cell {cell}", cell, to=point(cell)) for cell in self.rules.moves(state)]


class Flips(Stones):
    name = "flips"
    seat_counts = (2,)

    def rules(self, setup):
        return FlipRules(2)

    def sides(self, setup):
        return Side("black", "circle", "Black"), Side("white", "circle", "White")

    def presenter(self, setup):
        return FlipPresenter(setup.rules)

    def hint(self, setup, state):
        return None
