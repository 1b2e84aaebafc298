"""Exact means of the final scores, and an estimate of who will have the highest."""

from math import prod, sqrt
from statistics import NormalDist

from board_arcade.engine.contract.judge import ScoreJudge

from ..rules import Action, Round, empty_in
from .levels import hard
from .table import best_plan, mean_from

# Roughly how much each empty box adds to the variance of a final score under best play.
VARIANCES = (1, 4, 9, 15, 23, 33, 95, 75, 215, 205, 12, 490)
# A normal distribution, as so many outcomes that are equally likely.
SPREAD = [NormalDist().inv_cdf((index + 0.5) / 24) for index in range(24)]


class FiveDiceJudge(ScoreJudge):
    def expected(self, state: Round) -> list[float]:
        to_come = [mean_from(empty_in(sheet)) for sheet in state.sheets]
        if state.throws:
            to_come[state.turn] = best_plan(state.empty).worth(state)
        return [total + more for total, more in zip(state.totals, to_come, strict=True)]

    def best(self, state: Round) -> Action:
        return hard(state)

    def chances(self, state: Round) -> list[float]:
        """Takes each final score to be normally distributed about its mean."""
        spreads = (sqrt(1 + sum(VARIANCES[box] for box in empty_in(x))) for x in state.sheets)
        finals = list(map(NormalDist, self.expected(state), spreads))
        leads = [
            sum(
                prod(other.cdf(own.mean + z * own.stdev) for other in finals if other is not own)
                for z in SPREAD
            )
            for own in finals
        ]
        return [lead / sum(leads) for lead in leads]
