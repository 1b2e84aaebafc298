"""One match under test, and how a failure says where it happened."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from random import Random
from typing import TypeVar

from django.utils.functional import Promise

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.guard import GameFailed
from board_arcade.engine.records.reading import clipped
from board_arcade.matches.state import Match

ACTIONS_SHOWN = 12

Item = TypeVar("Item")


class Fault(Exception):
    """What to mend. It is raised, and not asserted, so that `python -O` still checks."""


def require_words(words: object, source: str) -> None:
    if not isinstance(words, str | Promise) or not str(words).strip():
        raise Fault(f"`{source}` must give some text, not {words!r}.")


@contextmanager
def checking(activity: str, where: Callable[[], str]) -> Iterator[None]:
    """Turns a `Fault`, or any error in the game's code, into the failure that a host reads."""
    try:
        yield
    except Fault as fault:
        raise AssertionError(f"{fault}\nWhere: {where()}") from fault.__cause__
    except Exception as caught:
        error = caught.__cause__ if isinstance(caught, GameFailed) else caught
        raise AssertionError(
            f"{error!r} was raised while {activity}. Its traceback is above.\nWhere: {where()}"
        ) from error


class Trial:
    """One random match of a setup. `number` counts from 1, and is 0 for checks without a match."""

    def __init__(self, setup: Setup, seed: int, number: int = 0) -> None:
        self.setup, self.seed, self.number = setup, seed, number
        self.chance = Random(f"{seed} {dict(setup.options)} {setup.seats} {number}")
        self.history: list[Match] = []
        """The match at its start, and after each action."""
        self.actions: list[str] = []
        self.current: Match | None = None

    def checking(self, activity: str) -> AbstractContextManager[None]:
        return checking(activity, self.where)

    def visit(self, matches: Iterable[Match]) -> Iterator[Match]:
        """Notes each one in turn as the place to report."""
        for self.current in matches:
            yield self.current

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        return self.chance.sample(items, min(count, len(items)))

    def where(self) -> str:
        setup = self.setup
        place = describe(setup.game.name, dict(setup.options), setup.seats, self.seed)
        if self.current is None:
            return place
        count = self.current.actions
        latest = self.actions[max(0, count - ACTIONS_SHOWN) : count]
        listed = ", ".join(["..."] * (count > ACTIONS_SHOWN) + latest) or "none"
        return (
            f"{place}, match {self.number}, first turn {self.current.settings.first_turn}\n"
            f"Actions so far ({count}): {listed}\n"
            f"State: {clipped(repr(self.current.position), 600)}"
        )


def describe(name: str, options: object, seats: int, seed: int) -> str:
    return f"game {name!r}, options {options}, {seats} seats, seed {seed}"
