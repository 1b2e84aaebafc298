"""Short hashes that show where a record was edited.

Anyone can recompute them, so they do not prevent forgery. The commitment protects the dice.
"""

import hashlib
import json
from collections.abc import Sequence

from ..contract import refereeing
from ..contract.game import Setup

DIGITS = 8
# Shorter, as a record has hundreds of actions and each could only have been one of a few.
ACTION_DIGITS = 6


def setup_check(
    match: str, setup: Setup, turn: int, pieces: Sequence[Sequence[int]] | None = None
) -> str:
    if setup.turns.record_format == 1:
        # Format 1 spells out the opening pieces.
        start = refereeing.start(setup.turns, turn, pieces)
        turn, pieces = start.turn, start.pieces
    # Defaults are left out so that a game can gain an option without failing its old records.
    chosen = {
        option.name: setup.options[option.name]
        for option in setup.game.options
        if setup.options[option.name] != option.default
    }
    facts = [setup.game.name, chosen, turn, pieces]
    return _digest("setup", match, json.dumps(facts, separators=(",", ":"), sort_keys=True))


def seed_check(match: str, seat: int, seed: str) -> str:
    return _digest("seed", match, seat, seed)


def action_check(match: str, index: int, action: str) -> str:
    return _digest("action", match, index, action)[:ACTION_DIGITS]


def actions_check(match: str, actions: Sequence[str]) -> str:
    return "".join(action_check(match, *pair) for pair in enumerate(actions))


def _digest(*parts: object) -> str:
    text = "|".join(map(str, ("arcade-check-v1", *parts)))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:DIGITS]
