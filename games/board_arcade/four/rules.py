"""Two seats drop discs into seven columns of six. Four in a line win, and a full board draws."""

from __future__ import annotations

from typing import Any, NamedTuple

from board_arcade.engine.contract.rules import Illegal, Played, Result, TurnRules

from .cells import (
    BOARD,
    COLUMNS,
    IN_COLUMN,
    LINES_THROUGH,
    column_and_row,
    each,
    landings,
    lines_won,
    threats,
)


class Drop(NamedTuple):
    column: int
    """From 0, although notation and people count from 1."""

    @classmethod
    def into(cls, cell: int) -> Drop:
        return cls(column_and_row(cell)[0])


class Grid(NamedTuple):
    turn: int
    discs: tuple[int, int] = (0, 0)
    """Each seat's cells."""
    last: int = 0
    """The cell of the latest disc."""
    won: tuple[int, ...] = ()
    """The lines that the latest disc completed."""

    @property
    def filled(self) -> int:
        return self.discs[0] | self.discs[1]

    @property
    def own(self) -> int:
        return self.discs[self.turn]

    @property
    def rival(self) -> int:
        return self.discs[1 - self.turn]

    def landing(self, drop: Drop) -> int:
        """The cell where the disc would stop, or 0 if the column is full."""
        return landings(self.filled) & IN_COLUMN[drop.column]

    def with_disc(self, cell: int) -> Grid:
        own = self.own | cell
        discs = (self.rival, own) if self.turn else (own, self.rival)
        return Grid(1 - self.turn, discs, cell, tuple(lines_won(own, cell)))

    def seat_in(self, cell: int) -> int:
        return 0 if cell & self.discs[0] else 1


DROPS = {f"drop {column + 1}": Drop(column) for column in range(COLUMNS)}


class FourRules(TurnRules[Grid, Drop]):
    def start(self, turn: int) -> Grid:
        return Grid(turn)

    def actions(self, state: Grid) -> list[Drop]:
        free = landings(state.filled)
        return [drop for drop in DROPS.values() if free & IN_COLUMN[drop.column]]

    def act(self, state: Grid, action: Drop) -> tuple[Grid, tuple[()]]:
        return state.with_disc(state.landing(action)), ()

    def result(self, state: Grid) -> Result | None:
        if state.won:
            return Result((1, 2) if state.turn else (2, 1))
        return Result((1, 1)) if state.filled == BOARD else None

    def write(self, action: Drop) -> str:
        return f"drop {action.column + 1}"

    def read(self, state: Grid, text: str) -> Drop:
        if text not in DROPS:
            raise Illegal('A move is "drop" and a column from 1 to 7, such as "drop 4".')
        if not state.landing(drop := DROPS[text]):
            raise Illegal(f"Column {drop.column + 1} is full.")
        return drop

    def trace(self, state: Grid) -> dict[str, Any]:
        columns = [
            "".join(str(state.seat_in(cell)) for cell in each(state.filled & cells))
            for cells in IN_COLUMN
        ]
        return {**super().trace(state), "columns": columns}

    def tally(self, played: Played) -> dict[str, int]:
        before, after = played.before, played.after
        if after.won:
            return {}
        lines = LINES_THROUGH[after.last]
        return {
            "threats": int(bool(threats(after.discs[played.seat], after.filled, lines))),
            "blocks": int(bool(lines_won(before.rival, after.last))),
        }
