"""Short hashes that show where a record was edited.

Anyone can recompute them, so they do not prevent forgery. The commitment protects the dice.
"""

import hashlib
import json

from ..game import Setup
from ..rules import Position

DIGITS = 8
# Shorter, as a record has hundreds of actions and each could only have been one of a few.
ACTION_DIGITS = 6


def setup_check(match: str, setup: Setup, start: Position) -> str:
    # Defaults are left out so that a game can gain an option without failing its old records.
    chosen = {
        option.name: setup.options[option.name]
        for option in setup.game.options
        if setup.options[option.name] != option.default
    }
    facts = [setup.game.name, chosen, start.turn, start.pieces]
    return _digest("setup", match, json.dumps(facts, separators=(",", ":"), sort_keys=True))


def seed_check(match: str, seat: int, seed: str) -> str:
    return _digest("seed", match, seat, seed)


def action_check(match: str, index: int, action: str) -> str:
    return _digest("action", match, index, action)[:ACTION_DIGITS]


def _digest(*parts: object) -> str:
    text = "|".join(map(str, ("arcade-check-v1", *parts)))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:DIGITS]
