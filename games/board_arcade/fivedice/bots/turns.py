"""The best way through one turn, worked out backwards from what filling each box is worth."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from board_arcade.engine.contract.rules import FACES

from ..boxes import DICE, THROWS, Faces, scores_of
from ..rules import Action, Round, Score, ways_to_keep

Extras = tuple[tuple[int, float], ...]
"""Each empty box, with what filling it is worth beyond its score."""

# Every choice of up to five faces, the smaller first, so that the whole throws come last.
SETS = [each for count in range(DICE + 1) for each in combinations_with_replacement(FACES, count)]
INDEX = {faces: index for index, faces in enumerate(SETS)}
FIRST_THROW = INDEX[(1,) * DICE]
WITH_ONE_MORE = [
    [INDEX[tuple(sorted((*faces, face)))] for face in FACES] for faces in SETS[:FIRST_THROW]
]
WITH_ONE_LESS = [
    list({INDEX[faces[:at] + faces[at + 1 :]] for at in range(len(faces))}) for faces in SETS
]


class Plan(NamedTuple):
    extras: Extras
    kept: list[list[float]]
    """For each number of throws that are left, from 1, the mean worth of keeping each set."""

    @property
    def mean(self) -> float:
        """The worth of the turn before its first throw."""
        return self.of_keeping((), THROWS)

    def of_keeping(self, faces: Faces, throws_left: int) -> float:
        return self.kept[throws_left - 1][INDEX[faces]]

    def options(self, dice: Faces, throws_left: int) -> dict[Action, float]:
        """The worth of each action. Boxes come first, so that a tie does not throw for nothing."""
        scores = scores_of(dice)
        worth: dict[Action, float] = {Score(box): scores[box] + x for box, x in self.extras}
        for keep in ways_to_keep(dice) if throws_left else ():
            worth[keep] = self.of_keeping(keep.faces, throws_left)
        return worth

    def best(self, dice: Faces, throws_left: int) -> Action:
        worth = self.options(dice, throws_left)
        return max(worth, key=worth.__getitem__)

    def worth(self, state: Round) -> float:
        """What is still to come for the seat on turn, if it plays the best way."""
        if state.is_thrown:
            return max(self.options(state.dice, THROWS - state.throws).values())
        return self.of_keeping(state.dice, THROWS - state.throws)


@lru_cache(maxsize=128)
def plan_for(extras: Extras) -> Plan:
    throws = map(scores_of, SETS[FIRST_THROW:])
    filled = [max([scores[box] + extra for box, extra in extras]) for scores in throws]
    kept = [_means(filled)]
    while len(kept) < THROWS:
        kept.append(_means(list(map(max, filled, _best_parts(kept[-1])))))
    return Plan(extras, kept)


def _means(of_throws: list[float]) -> list[float]:
    """The mean worth of each set once the other dice are thrown, found one die at a time."""
    means = [0.0] * FIRST_THROW + of_throws
    for index in reversed(range(FIRST_THROW)):
        means[index] = sum([means[each] for each in WITH_ONE_MORE[index]]) / len(FACES)
    return means


def _best_parts(means: list[float]) -> list[float]:
    """For each whole throw, the worth of keeping the best four or fewer of its dice."""
    best = means[:1]
    for index in range(1, len(SETS)):
        smaller = max([best[each] for each in WITH_ONE_LESS[index]])
        best.append(max(smaller, means[index]) if index < FIRST_THROW else smaller)
    return best[FIRST_THROW:]
