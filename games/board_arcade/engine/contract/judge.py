"""What a game gives so that its matches can be reviewed: each seat's chance in a state."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any


class Judge(ABC):
    """Judges the states of one match, so it may remember what it has worked out."""

    noise: float = 0.05
    """By how much it may overstate what a choice cost. 0 says that its chances are exact."""

    @abstractmethod
    def chances(self, state: Any) -> Sequence[float]:
        """Each seat's chance of first place. Never asked once that place is taken."""


class BotJudge(Judge):
    """A judge built on a bot, which finds the best move sooner than trying each would.

    Its `chances` make the best of any move that is due. It is not part of the public contract.
    """

    @abstractmethod
    def best(self, state: Any) -> Any:
        """The hard bot's move, in a state with a choice."""

    def cost(self, state: Any, played: Any, best: Any, fall: float) -> float:
        """What `played` cost, if the chance after it is `fall` less than that after `best`."""
        return fall

    def noise_at(self, state: Any, chance: float, cost: float) -> float:
        """The noise for a choice that cost `cost`, and left its seat with `chance`."""
        return self.noise


class ScoreJudge(BotJudge):
    """Knows exactly what each seat will score on average, so that its review is in points.

    It suits a game in which no seat's play changes another's score. It is not public.
    """

    @abstractmethod
    def expected(self, state: Any) -> Sequence[float]:
        """Each seat's mean final score, if it plays the best way from here."""
