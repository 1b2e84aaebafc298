"""What the two boards share: seats on arms, and the facts that their templates draw."""

import math
from collections.abc import Sequence
from typing import Any

from board_arcade.engine.contract.game import Side
from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Board, Spot

from ..track import ARMS, RETIRED, YARD
from .layout import Layout

LARGEST_RING = 7
GRID_SPAN = 1.2
"""How much wider than one piece a crowd in rows may be."""


class CrossBoard(Board):
    layout: Layout

    def __init__(self, colours: Sequence[Side], arms: Sequence[int]) -> None:
        self.colours = colours
        self.arms = arms

    def point(self, seat: int, piece: int, step: int) -> Point | None:
        if step == RETIRED:
            return None
        if step == YARD:
            return self.layout.yards[self.arms[seat]][piece]
        return self.layout.walks[self.arms[seat]][step]

    def is_home(self, step: int) -> bool:
        return step == self.layout.track.home

    def facing(self, seat: int) -> int:
        return -self.layout.turns[self.arms[seat]] % ARMS

    def spread(self, point: Point, count: int) -> list[Spot]:
        planned = self.layout.crowds[point]
        if count <= len(planned):
            return list(planned[count - 1])
        if count <= LARGEST_RING:
            return super().spread(point, count)
        return self._rows(point, count)

    def _rows(self, point: Point, count: int) -> list[Spot]:
        """Sets a large crowd out in rows, where its pieces can be bigger than in a ring."""
        columns = math.ceil(math.sqrt(count))
        rows = math.ceil(count / columns)
        scale = GRID_SPAN / columns
        pitch = 2 * self.piece_radius * scale
        left, top = point[0] - pitch * (columns - 1) / 2, point[1] - pitch * (rows - 1) / 2
        return [
            Spot(round(left + pitch * column, 1), round(top + pitch * row, 1), round(scale, 2))
            for row, column in (divmod(index, columns) for index in range(count))
        ]

    def art(self) -> dict[str, Any]:
        return {
            "quarters": [self.quarter_art(arm) for arm in range(ARMS)],
            "squares": [self.square_art(square) for square in sorted(self.layout.squares)],
        }

    def quarter_art(self, arm: int) -> dict[str, Any]:
        spots = (self.spread(point, 1)[0] for point in self.layout.yards[arm])
        return {
            "side": self.colours[arm],
            "seated": arm in self.arms,
            "angle": 90 * self.layout.turns[arm],
            # A socket's shape has radius 10, like a token's.
            "sockets": [Spot(x, y, round(k * self.piece_radius / 10, 2)) for x, y, k in spots],
        }

    def square_art(self, square: int) -> dict[str, Any]:
        track = self.layout.track
        corners, (x, y), _ = self.layout.squares[square]
        if square >= track.ring:
            kind, arm = "lane", (square - track.ring) // track.lane_length
        else:
            arm, step = divmod(square, track.arm_length)
            kind = "ring" if step else "start"
        return {
            "id": square,
            "kind": kind,
            "colour": "" if kind == "ring" else self.colours[arm].colour,
            "safe": square in track.safe_squares,
            "outline": " ".join(f"{value:g}" for corner in corners for value in corner),
            "at": f"{x:g} {y:g}",
            "angle": 90 * self.layout.turns[arm],
        }
