"""Simple players that the levels are measured against. No table seats them."""

from collections import Counter
from functools import cache
from random import Random

from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.race.rules import Move, Pieces

from ..rules import Cross, LudoRules
from ..track import RETIRED, YARD

ENTRY_WORTH = 40
RIVAL_SHARE = 0.6


def at_random(rules: LudoRules, state: Cross, chance: Random) -> Move:
    """Any movable piece. Pieces on one step share a move, which is then that much more likely."""
    steps = state.pieces[state.moves[0].seat]
    return chance.choice([move for move in state.moves for step in steps if step == move.origin])


def priority(rules: LudoRules, state: Cross, chance: Random) -> Move:
    """Captures, or else reaches home, or else enters, or else moves its leading piece."""

    def rank(move: Move) -> tuple[bool, bool, bool, int]:
        captures = bool(rules.victims(state.occupants, move))
        return captures, move.target == rules.home, move.origin == YARD, move.origin

    return max(state.moves, key=rank)


def evaluator(rules: LudoRules, state: Cross, chance: Random) -> Move:
    """Values each piece by its progress, discounted by the chance of a hit, less the rivals'."""
    return max(state.moves, key=lambda move: _evaluate(rules, state, move))


BASELINES = {"random": at_random, "priority": priority, "evaluator": evaluator}


def chasers(rules: LudoRules, pieces: Pieces, team: int) -> Counter[int]:
    """How many of a team's rivals are one roll behind each square, whatever stands between."""
    return Counter(
        route[step + face]
        for steps, other, route in zip(pieces, rules.team, rules.routes, strict=True)
        if other != team
        for step in set(steps)
        for face in FACES
        if 0 <= step < rules.track.lane_start - face
    )


def _evaluate(rules: LudoRules, state: Cross, move: Move) -> float:
    pieces = list(state.pieces)
    captured = [(seat, piece, YARD) for seat, piece in rules.victims(state.occupants, move)]
    for seat, piece, target in [(move.seat, move.piece, move.target), *captured]:
        pieces[seat] = (*pieces[seat][:piece], target, *pieces[seat][piece + 1 :])
    dangers = [chasers(rules, tuple(pieces), team) for team in range(rules.sides)]
    lane, worths = rules.track.lane_start, _worths(rules.home)
    total = 0.0
    for steps, team, route in zip(pieces, rules.team, rules.routes, strict=True):
        danger, value = dangers[team], 0.0
        for step in steps:
            if (
                0 <= step < lane
                and (count := danger[route[step]])
                and route[step] not in rules.safe
                and steps.count(step) == 1
            ):
                value += worths[step] * (5 / 6) ** min(count, 3)
            else:
                value += worths[step]
        total += value if team == rules.team[move.seat] else -RIVAL_SHARE * value
    return total


@cache
def _worths(home: int) -> dict[int, float]:
    worths = {step: ENTRY_WORTH + step + step * step / home for step in range(home + 1)}
    return {**worths, YARD: 0, RETIRED: worths[home]}
