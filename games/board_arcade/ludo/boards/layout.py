"""A whole board in view box units, made by turning one quarter to each arm of a track."""

from typing import NamedTuple

from board_arcade.engine.contract.presenter import Point
from board_arcade.engine.race.board import Spot

from ..track import ARMS, Track
from .plan import Cell, Crowds, Plan, turn

CENTRE = 300


class Square(NamedTuple):
    corners: tuple[Point, ...]
    point: Point
    label: Point | None


class Layout:
    def __init__(self, track: Track, plan: Plan) -> None:
        self.track = track
        self.turns = tuple(arm * plan.direction % ARMS for arm in range(ARMS))
        self.squares: dict[int, Square] = {}
        self.crowds: dict[Point, Crowds] = {}
        self.yards: list[tuple[Point, ...]] = []
        self.walks: list[tuple[Point, ...]] = []
        """For each arm, the point of every step from the start square to home."""

        for arm in range(ARMS):
            route = track.route(arm)
            squares = route[: track.arm_length] + route[track.lane_start :]
            for square, cell in zip(squares, plan.ring + plan.lane, strict=True):
                self.squares[square] = self._square(arm, cell)
            self.yards.append(tuple(self._settle(arm, ((spot,),)) for spot in plan.yard))
        for arm in range(ARMS):
            points = (self.squares[square].point for square in track.route(arm))
            self.walks.append((*points, self._settle(arm, plan.home)))

    def _place(self, arm: int, point: Point) -> Point:
        x, y = turn(point, self.turns[arm])
        return round(CENTRE + x, 1), round(CENTRE + y, 1)

    def _square(self, arm: int, cell: Cell) -> Square:
        return Square(
            tuple(self._place(arm, corner) for corner in cell.corners),
            self._settle(arm, cell.crowds),
            self._place(arm, cell.label) if cell.label else None,
        )

    def _settle(self, arm: int, crowds: Crowds) -> Point:
        """Store where several pieces stand in a place, keyed by the point of a lone piece."""
        placed = tuple(
            tuple(Spot(*self._place(arm, (x, y)), round(scale, 2)) for x, y, scale in crowd)
            for crowd in crowds
        )
        point = placed[0][0][:2]
        self.crowds[point] = placed
        return point
