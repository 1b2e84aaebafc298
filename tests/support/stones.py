"""A game that does what the contract allows and no built-in game does.

A seat either lays three stones, on free cells or on a rival's, or throws three dice and loses its
stones on those cells. The next seat then loses its turn. After two rounds, the most stones win.
"""

from itertools import combinations
from typing import NamedTuple

from board_arcade.engine.contract.game import BoardGame, Side
from board_arcade.engine.contract.presenter import Area, Motion, Piece, Presenter, Step
from board_arcade.engine.contract.rules import Illegal, Result, Roll, TurnRules

CELLS = range(1, 7)
COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")


class State(NamedTuple):
    turn: int
    turns_left: int
    owners: tuple = (None,) * len(CELLS)
    laid: tuple = ()

    def free(self):
        return [cell for cell in CELLS if self.owners[cell - 1] != self.turn]

    def with_stones(self, cells):
        owners = (self.turn if cell in cells else self.owners[cell - 1] for cell in CELLS)
        return self._replace(owners=tuple(owners))


class StonesRules(TurnRules):
    dice = 3

    def start(self, turn):
        return State(turn, 2 * self.seats)

    def actions(self, state):
        return [*combinations(state.free(), 3), Roll(3)]

    def act(self, state, action):
        return self.passed(state.with_stones(action), 1), ()

    def roll(self, state, faces):
        lost = set(faces) - set(state.free())
        owners = tuple(None if cell in lost else state.owners[cell - 1] for cell in CELLS)
        return self.passed(state._replace(owners=owners), 2), ()

    def passed(self, state, seats):
        turn = (state.turn + seats) % self.seats
        return state._replace(turn=turn, turns_left=state.turns_left - seats)

    def result(self, state):
        if state.turns_left > 0:
            return None
        scores = tuple(map(state.owners.count, range(self.seats)))
        return Result(tuple(1 + sum(other > own for other in scores) for own in scores), scores)

    def write(self, action):
        return "lay " + "".join(map(str, action))

    def read(self, state, text):
        if not text.startswith("lay "):
            raise Illegal("Only stones can be laid.")
        return super().read(state, "lay " + "".join(sorted(text[4:])))

    def tally(self, played):
        return {"laid": 0 if played.faces else 3}


def point(cell):
    return 100 * cell - 50, 300


class StonesPresenter(Presenter):
    template = "board_arcade/table/no_board.html"
    piece_radius = 36
    statistics = {"laid": "Laid"}

    def narrate(self, played, names):
        return f"{names[played.seat]} played {played.faces or played.action}."

    def label(self, state, action):
        return self.rules.write(action)

    def positions(self, state):
        return [str(state.owners.count(seat)) for seat in range(self.rules.seats)]

    def prompt(self, state):
        return f"{3 - len(state.laid)} to lay."

    def pieces(self, state):
        owned = zip(CELLS, state.owners, strict=True)
        return [
            Piece(seat, cell, *point(cell), label=str(cell))
            for cell, seat in owned
            if seat is not None
        ]

    def steps(self, state):
        for cell in state.free() if len(state.laid) < 3 else ():
            laid = (*state.laid, cell)
            yield Step(
                f"Cell {cell}",
                action=tuple(sorted(laid)) if len(laid) == 3 else None,
                to=point(cell),
                target=Area(100 * cell - 100, 0, 100, 600),
                then=state.with_stones([cell])._replace(laid=laid),
                motions=[Motion("flip", state.turn, cell, [point(cell)])],
            )


class Stones(BoardGame):
    name = "stones"
    seat_counts = (2, 3, 4, 5, 6)
    levels = {"normal": "Normal"}

    def title(self, options):
        return "Stones"

    def cover(self, options):
        return "board_arcade/icon.svg"

    def guide(self, options):
        return "board_arcade/table/no_board.html"

    def rules(self, setup):
        return StonesRules(setup.seats)

    def sides(self, setup):
        return tuple(Side(each, "circle", each.title()) for each in COLOURS[: setup.seats])

    def presenter(self, setup):
        return StonesPresenter(setup.rules)

    def choose(self, setup, state, level):
        return setup.rules.actions(state)[0]

    def hint(self, setup, state):
        return setup.rules.actions(state)[-1 if state.turns_left == 2 else 0], "It looks good."
