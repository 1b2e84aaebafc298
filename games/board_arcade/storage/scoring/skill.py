"""What a match does to its players' ratings. docs/site-owners/results.md gives the method."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

MODEL = BradleyTerryFull()
# This makes a newcomer's rating 1,000.
POINTS_PER_MU = 40


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        return round(POINTS_PER_MU * self.mu)


NEWCOMER = Skill(MODEL.mu, MODEL.sigma)


def after_match(
    skills: Sequence[Skill],
    teams: Sequence[Sequence[int]],
    places: Sequence[int],
    quitters: Collection[int],
) -> list[Skill]:
    """Rates each seat by the mean of its duels with the other sides. The lists are by seat.

    A duel that is won never lowers a rating, and one that is lost never raises it. The model
    would add the duels up, and so make a match of six seats count five times as much as one of two.
    """
    ranks = [math.inf if seat in quitters else place for seat, place in enumerate(places)]
    after = list(skills)
    for team in teams:
        own = [skills[seat] for seat in team]
        for member, seat in enumerate(team):
            duels = [
                _duel(own, [skills[n] for n in rivals], _ranks(seat, rivals, ranks))[member]
                for rivals in teams
                if seat not in rivals
            ]
            # A mean of the steps keeps their sign exactly, which a mean of the results may not.
            step = fmean(each.mu - skills[seat].mu for each in duels)
            after[seat] = Skill(skills[seat].mu + step, fmean(each.sigma for each in duels))
    return after


def _ranks(seat: int, rivals: Sequence[int], ranks: Sequence[float]) -> list[float]:
    """The seat's rank and the rival side's. A quitter loses even to a side that also quit."""
    if ranks[seat] == math.inf:
        return [2, 1]
    return [ranks[seat], min(ranks[rival] for rival in rivals)]


def _duel(own: Sequence[Skill], rivals: Sequence[Skill], ranks: list[float]) -> list[Skill]:
    sides = [[MODEL.rating(*skill) for skill in side] for side in (own, rivals)]
    return [Skill(each.mu, each.sigma) for each in MODEL.rate(sides, ranks=ranks)[0]]
