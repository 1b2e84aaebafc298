"""Holds a record against its dice proof and its check values, which show where it was edited.

Anyone can recompute check values, so they do not prevent forgery. The commitment protects the dice.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .. import dice
from ..contract.game import Setup
from ..contract.hiding import Deal
from ..contract.refereeing import start, tidy
from ..contract.rules import Played
from .reading import BadRecord, Record, expect, expect_list, quoted

DIGITS = 8
# Shorter, as a record has hundreds of actions and each could only have been one of a few.
ACTION_DIGITS = 6
SECRET = re.compile(rf"[0-9a-fA-F]{{{2 * dice.SECRET_BYTES}}}")


def setup_check(
    match: str, setup: Setup, turn: int, pieces: Sequence[Sequence[int]] | None = None
) -> str:
    if setup.turns.record_format == 1:
        # Format 1 spells out the opening pieces.
        state = start(setup.turns, turn, pieces)
        turn, pieces = state.turn, state.pieces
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


class Checks(NamedTuple):
    match: str
    setup: str
    actions: list[str]


def read_checks(fields: Mapping[str, object], prefix: str = "") -> Checks:
    """The check values in `fields`. Messages put `prefix` before a field's name."""
    match = expect(fields.get("match"), str, f"{prefix}match")
    if not match.isprintable():
        raise BadRecord(f'"{prefix}match" cannot be {quoted(match)}.')
    checks = expect(fields.get("checks"), dict, f"{prefix}checks")
    run = expect(checks.get("actions"), str, f"{prefix}checks.actions")
    return Checks(
        match,
        expect(checks.get("setup"), str, f"{prefix}checks.setup"),
        [run[at : at + ACTION_DIGITS] for at in range(0, len(run), ACTION_DIGITS)],
    )


def check_setup(record: Record, checks: Checks) -> None:
    if setup_check(checks.match, record.setup, record.first_turn, record.pieces) != checks.setup:
        raise BadRecord("The game, its options, the number of players or the start was changed.")


def check_actions(record: Record, checks: Checks) -> None:
    found = [action_check(checks.match, *pair) for pair in enumerate(map(tidy, record.actions))]
    written = checks.actions
    if found == written:
        return
    shared = min(len(found), len(written))
    first = next((i for i in range(shared) if found[i] != written[i]), shared)
    if len(found) == len(written):
        raise BadRecord(f"The record was changed at {name_action(record, first)}.")
    edit = "dropped" if len(found) < len(written) else "added"
    place = name_action(record, first) if first < len(found) else f"action {first + 1}, the end"
    raise BadRecord(
        f"Actions were {edit}: the record has {len(found)} and was written with {len(written)}. "
        f"The first difference is at {place}."
    )


def name_action(record: Record, index: int) -> str:
    return f"action {index + 1} ({quoted(record.actions[index])}, index {index})"


class Proof(NamedTuple):
    checks: Checks
    commitment: str
    secret: bytes
    seeds: list[str]
    seed_checks: list[str]


def read_proof(value: object) -> Proof:
    fields = expect(value, dict, "dice")
    scheme = expect(fields.get("scheme"), str, "dice.scheme")
    if scheme != dice.SCHEME:
        raise BadRecord(f"The dice scheme is {quoted(scheme)}, but only {dice.SCHEME} is known.")
    checks = read_checks(fields, "dice.")
    secret = expect(fields.get("secret"), str, "dice.secret")
    if not SECRET.fullmatch(secret):
        raise BadRecord(f'"dice.secret" must be {2 * dice.SECRET_BYTES} hex digits.')
    return Proof(
        checks=checks,
        commitment=expect(fields.get("commitment"), str, "dice.commitment").lower(),
        secret=bytes.fromhex(secret),
        seeds=expect_list(fields.get("seeds"), str, "dice.seeds"),
        seed_checks=expect_list(fields["checks"].get("seeds"), str, "dice.checks.seeds"),
    )


def check_unedited(record: Record, proof: Proof) -> None:
    if dice.commitment(proof.secret, proof.checks.match) != proof.commitment:
        raise BadRecord(
            "The secret does not fit the commitment: the secret, the match id or the commitment "
            "was changed."
        )
    check_setup(record, proof.checks)
    _check_seeds(record.setup.seats, proof)
    check_actions(record, proof.checks)


def check_rolls(record: Record, proof: Proof, plays: Sequence[Played]) -> int:
    """Recompute every die, and return how many rolls there were."""
    thrown: Counter[int] = Counter()
    for index, played in enumerate(plays):
        for seat, written in played.dice():
            face = dice.face(proof.secret, proof.checks.match, proof.seeds, seat, thrown[seat])
            if written != face:
                raise BadRecord(
                    f"The dice proof fails at {name_action(record, index)}: the secret and the "
                    f"seeds give seat {seat} a {face}."
                )
            thrown[seat] += 1
    return sum(bool(played.faces) for played in plays)


def check_deals(record: Record, proof: Proof, plays: Sequence[Played]) -> int:
    """Recompute every shuffle, and return how many there were."""
    deals = [(at, x.action.cards) for at, x in enumerate(plays) if isinstance(x.action, Deal)]
    for number, (index, cards) in enumerate(deals):
        if cards != dice.shuffled(proof.secret, proof.checks.match, proof.seeds, number, cards):
            raise BadRecord(
                f"The proof fails at {name_action(record, index)}: the secret and the seeds give "
                "another deal."
            )
    return len(deals)


def _check_seeds(seats: int, proof: Proof) -> None:
    if not seats == len(proof.seeds) == len(proof.seed_checks):
        raise BadRecord(f"The dice proof needs {seats} seeds and {seats} check values for them.")
    for seat, (seed, check) in enumerate(zip(proof.seeds, proof.seed_checks, strict=True)):
        if seed_check(proof.checks.match, seat, seed) != check:
            raise BadRecord(f"The seed of seat {seat} was changed.")
        if not dice.SEED.fullmatch(seed):
            raise BadRecord(f"The seed of seat {seat} must be empty or 32 lower-case hex digits.")
