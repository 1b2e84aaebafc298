"""Exact chances. Counters never meet, so the winner is the first whose own race is over."""

from collections.abc import Iterable
from functools import cached_property
from operator import mul

from board_arcade.engine.contract.judge import Judge

from .finishing import Curves, curves
from .rules import Race, SnakesRules


class SnakesJudge(Judge):
    noise = 0.0

    def __init__(self, rules: SnakesRules) -> None:
        self.rules = rules
        self.known: dict[tuple[int, ...], list[float]] = {}

    @cached_property
    def curves(self) -> list[Curves]:
        return curves(self.rules)

    def chances(self, state: Race) -> list[float]:
        turn = state.turn
        squares = tuple(square for (square,) in state.pieces[turn:] + state.pieces[:turn])
        if squares not in self.known:
            in_order = [self.curves[square] for square in squares]
            self.known[squares] = [_is_first(in_order, place) for place in range(len(squares))]
        return self.known[squares][-turn:] + self.known[squares][:-turn]


def _is_first(in_order: list[Curves], place: int) -> float:
    """The chance that the counter at `place` in the order of play finishes before all others."""
    terms: Iterable[float] = in_order[place].finishes
    for earlier in in_order[:place]:
        terms = map(mul, terms, earlier.out_after)
    for later in in_order[place + 1 :]:
        terms = map(mul, terms, later.out_before)
    return min(max(sum(terms), 0.0), 1.0)
