"""Builds the record that a player downloads once a match has ended."""

from collections.abc import Sequence
from typing import Any

from .. import dice
from ..game import Setup
from .checks import action_check, seed_check, setup_check

FORMAT = 1


def write_record(
    *,
    setup: Setup,
    first_turn: int,
    actions: Sequence[str],
    names: Sequence[str],
    winners: Sequence[int],
    match: str,
    secret: bytes,
    seeds: Sequence[str],
) -> dict[str, Any]:
    """The result reveals `secret`. `winners` is empty for an abandoned match."""
    return {
        "format": FORMAT,
        "game": setup.game.name,
        "rules": setup.version,
        "options": dict(setup.options),
        "players": setup.seats,
        "start": {"turn": first_turn},
        "actions": list(actions),
        "names": list(names),
        "winners": sorted(winners),
        "dice": {
            "scheme": dice.SCHEME,
            "match": match,
            "commitment": dice.commitment(secret, match),
            "secret": secret.hex(),
            "seeds": list(seeds),
            "checks": {
                "setup": setup_check(match, setup, setup.rules.start(first_turn)),
                "seeds": [seed_check(match, *pair) for pair in enumerate(seeds)],
                "actions": "".join(action_check(match, *pair) for pair in enumerate(actions)),
            },
        },
    }
