"""Whom a table waits for, among those who may be elsewhere and so have to be told."""

from enum import StrEnum
from typing import NamedTuple

from . import clocks, deadlines
from .state import Arrangement, Match, Person

BEFORE_THE_START = -1


class Reason(StrEnum):
    INVITED = "invited"
    TURN = "turn"
    DEADLINE = "deadline"


class Awaited(NamedTuple):
    person: Person
    reason: Reason
    after: int
    """The number of actions so far, which tells one turn from the next."""
    due_at: float


def awaited(match: Match) -> list[Awaited]:
    if match.settings.days and (clock := clocks.running(match)):
        return [Awaited(clock.person, Reason.TURN, match.actions, clock.runs_out_at)]
    due_at = deadlines.starts_at(match)
    if due_at is None or match.header.arrangement != Arrangement.RESERVED:
        return []
    return [
        Awaited(person, _why_wanted(match, person), BEFORE_THE_START, due_at)
        for person in needed_to_start(match)
    ]


def _why_wanted(match: Match, person: Person) -> Reason:
    return Reason.TURN if person.number == match.inviter else Reason.INVITED


def needed_to_start(match: Match) -> list[Person]:
    """Those who must still answer or come before a reserved table starts."""
    if invited := [person for person in match.seated() if person.is_invited]:
        return invited
    if not match.settings.days:
        return match.seated()
    # By the day, players come before the start only to bring their seeds for the dice.
    needs_seeds = match.setup.has_chance and match.inviter is None
    return [person for person in match.seated() if person.is_expected and needs_seeds]
