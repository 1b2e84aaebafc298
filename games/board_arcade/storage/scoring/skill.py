"""What a match does to its players' ratings. docs/ratings.md gives the method."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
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
    skills: Sequence[Skill], teams: Sequence[Sequence[int]], places: Sequence[int]
) -> list[Skill]:
    """Each is by seat. A team has its best member's place, except for a member who quit."""
    sides = [[MODEL.rating(*skills[seat]) for seat in team] for team in teams]
    best = [min(places[seat] for seat in team) for team in teams]
    after = list(skills)
    for side, team in enumerate(teams):
        for member, seat in enumerate(team):
            ranks: list[float] = [*best[:side], places[seat], *best[side + 1 :]]
            new = MODEL.rate(sides, ranks=ranks)[side][member]
            after[seat] = Skill(new.mu, new.sigma)
    return after
