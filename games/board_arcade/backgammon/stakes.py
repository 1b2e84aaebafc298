"""What a game is played for: the score of its match, and the cube."""

from enum import StrEnum
from typing import NamedTuple


class Cube(StrEnum):
    """The actions with the cube, as they are written."""

    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"


class Stakes(NamedTuple):
    length: int = 1
    """The points that win the match."""
    points: tuple[int, int] = (0, 0)
    cube: int = 1
    owner: int | None = None
    """None while the cube is in the middle."""
    is_crawford: bool = False

    @property
    def winner(self) -> int | None:
        return next((seat for seat in (0, 1) if not self.needs(seat)), None)

    def needs(self, seat: int) -> int:
        return max(self.length - self.points[seat], 0)

    def may_double(self, seat: int) -> bool:
        """A seat that the cube's present value would win the match for has nothing to gain."""
        return self.owner in (None, seat) and not self.is_crawford and self.needs(seat) > self.cube

    def doubles_freely(self, seat: int) -> bool:
        """Whether the seat may double, and would lose the match with this game anyway."""
        return self.may_double(seat) and self.needs(1 - seat) <= self.cube

    def taken_by(self, seat: int) -> "Stakes":
        return self._replace(cube=2 * self.cube, owner=seat)

    def after_win(self, seat: int, times: int) -> "Stakes":
        """The stakes of the next game, once `seat` has won so many times the cube."""
        total = self.points[seat] + times * self.cube
        points = (self.points[0], total) if seat else (total, self.points[1])
        is_crawford = max(self.points) < total == self.length - 1
        return Stakes(self.length, points, is_crawford=is_crawford)


SINGLE_GAME = Stakes()
