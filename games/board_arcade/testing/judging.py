"""Checks that a game's judge gives a chance for each seat, and the same ones every time."""

from collections.abc import Sequence
from inspect import ismethod, signature
from math import isclose
from numbers import Real
from typing import Any

from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.judge import Judge
from board_arcade.engine.review import ROUNDING, judge_of
from board_arcade.engine.weighing import Scales
from board_arcade.matches.state import Match

from .trials import Fault, Trial


def check_judge(trial: Trial, matches: Sequence[Match]) -> None:
    setup, method = trial.setup, trial.setup.game.judge
    if ismethod(method) and list(signature(method).parameters) == ["setup"]:
        # The arcade takes an error here for a game without a review, so this is where it shows.
        given: Any = method(setup)
        if isinstance(given, type):
            raise Fault(f"`judge` must return an instance, as in `{given.__name__}()`.")
    if (judge := judge_of(setup)) is None:
        return
    if not _is_chance(judge.noise):
        raise Fault(f"A judge's `noise` must be a number from 0 to 1, not {judge.noise!r}.")
    scales = Scales(setup.turns, judge)
    matches = [match for match in matches if not scales.settled(match.position)]
    first = [_chances(setup, judge, match.position) for match in trial.visit(matches)]
    another = judge_of(setup) or judge
    for match, earlier in zip(trial.visit(reversed(matches)), reversed(first), strict=True):
        if (later := _chances(setup, another, match.position)) != earlier:
            raise Fault(f"`chances` gave {earlier} and then {later} in one position.")


def _chances(setup: Setup, judge: Judge, state: Any) -> list[float]:
    given: Any = judge.chances(state)
    chances = list(given) if hasattr(given, "__len__") else []
    if len(chances) != setup.seats or not all(map(_is_chance, chances)):
        raise Fault(f"`chances` must give a number from 0 to 1 for each seat, not {given!r}.")
    for first, *partners in setup.turns.teams():
        if not all(isclose(chances[n], chances[first], abs_tol=ROUNDING) for n in partners):
            raise Fault(f"`chances` must give each partner the team's chance, not {given!r}.")
    if not isclose(sum(chances[team[0]] for team in setup.turns.teams()), 1, abs_tol=0.01):
        raise Fault(f"The chances of all sides must add up to 1, unlike {given!r}.")
    return chances


def _is_chance(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1
