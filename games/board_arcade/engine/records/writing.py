"""Builds the record that a player downloads once a match has ended."""

from collections.abc import Sequence
from typing import Any

from .. import dice
from ..contract.game import Setup, TextOption
from ..contract.rules import Result
from .checks import actions_check, seed_check, setup_check

NEWEST_FORMAT = 2


def result_fields(result: Result | None) -> dict[str, Any]:
    if result is None:
        return {"winners": [], "places": None}
    scores = {} if result.scores is None else {"scores": list(result.scores)}
    return {"winners": sorted(result.winners), "places": list(result.places), **scores}


def _options(setup: Setup) -> dict[str, str | bool]:
    """The options to write down, less house rules, lengths and texts that are not used."""
    return {
        option.name: value
        for option in setup.game.options
        if (value := setup.options[option.name]) != option.default
        or not (option.house_rule or option.beside_play or isinstance(option, TextOption))
    }


def write_record(
    *,
    setup: Setup,
    first_turn: int,
    actions: Sequence[str],
    names: Sequence[str],
    result: Result | None,
    match: str,
    secret: bytes,
    seeds: Sequence[str],
) -> dict[str, Any]:
    """The record, which reveals any `secret` that was used. An abandoned match has no `result`."""
    record: dict[str, Any] = {
        "format": setup.turns.record_format,
        "game": setup.game.name,
        "rules": setup.version,
        "options": _options(setup),
        "players": setup.seats,
        "start": {"turn": first_turn},
        "actions": list(actions),
        "names": list(names),
        **result_fields(result),
    }
    # In format 1 the winners say it all, unless the rest played on for places.
    if setup.turns.record_format == 1 and max(record["places"] or [0]) <= 2:
        del record["places"]
    set_up, played = setup_check(match, setup, first_turn), actions_check(match, actions)
    if not setup.has_chance:
        return {**record, "match": match, "checks": {"setup": set_up, "actions": played}}
    seeded = [seed_check(match, *pair) for pair in enumerate(seeds)]
    proof = {
        "scheme": dice.SCHEME,
        "match": match,
        "commitment": dice.commitment(secret, match),
        "secret": secret.hex(),
        "seeds": list(seeds),
        "checks": {"setup": set_up, "seeds": seeded, "actions": played},
    }
    return {**record, "dice": proof}
