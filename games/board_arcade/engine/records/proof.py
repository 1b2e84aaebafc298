"""Reads a record's dice proof and holds the rest of the record against it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import dice
from .checks import ACTION_DIGITS, action_check, seed_check, setup_check
from .reading import BadRecord, Record, expect, expect_list, shown
from .replaying import Step, tidy

SECRET = re.compile(rf"[0-9a-fA-F]{{{2 * dice.SECRET_BYTES}}}")


class Proof(NamedTuple):
    match: str
    commitment: str
    secret: bytes
    seeds: list[str]
    setup_check: str
    seed_checks: list[str]
    action_checks: list[str]


def read_proof(value: object) -> Proof:
    fields = expect(value, dict, "dice")
    scheme = expect(fields.get("scheme"), str, "dice.scheme")
    if scheme != dice.SCHEME:
        raise BadRecord(f"The dice scheme is {shown(scheme)}, but only {dice.SCHEME} is known.")
    match = expect(fields.get("match"), str, "dice.match")
    if not match.isprintable():
        raise BadRecord(f'"dice.match" cannot be {shown(match)}.')
    secret = expect(fields.get("secret"), str, "dice.secret")
    if not SECRET.fullmatch(secret):
        raise BadRecord(f'"dice.secret" must be {2 * dice.SECRET_BYTES} hex digits.')
    checks = expect(fields.get("checks"), dict, "dice.checks")
    run = expect(checks.get("actions"), str, "dice.checks.actions")
    return Proof(
        match=match,
        commitment=expect(fields.get("commitment"), str, "dice.commitment").lower(),
        secret=bytes.fromhex(secret),
        seeds=expect_list(fields.get("seeds"), str, "dice.seeds"),
        setup_check=expect(checks.get("setup"), str, "dice.checks.setup"),
        seed_checks=expect_list(checks.get("seeds"), str, "dice.checks.seeds"),
        action_checks=[run[at : at + ACTION_DIGITS] for at in range(0, len(run), ACTION_DIGITS)],
    )


def check_unedited(record: Record, proof: Proof) -> None:
    if dice.commitment(proof.secret, proof.match) != proof.commitment:
        raise BadRecord(
            "The secret does not fit the commitment: the secret, the match id or the commitment "
            "was changed."
        )
    if setup_check(proof.match, record.setup, record.start) != proof.setup_check:
        raise BadRecord("The game, its options, the number of players or the start was changed.")
    _check_seeds(record.setup.seats, proof)
    _check_actions(record, proof)


def check_rolls(record: Record, proof: Proof, steps: Sequence[Step]) -> int:
    """Recompute every roll, and return how many there were."""
    rolled: Counter[int] = Counter()
    for index, (seat, verb, number, _) in enumerate(steps):
        if verb != "roll":
            continue
        face = dice.face(proof.secret, proof.match, proof.seeds, seat, rolled[seat])
        if number != face:
            raise BadRecord(
                f"The dice proof fails at {name_action(record, index)}: the secret and the seeds "
                f"give seat {seat} a {face}."
            )
        rolled[seat] += 1
    return rolled.total()


def name_action(record: Record, index: int) -> str:
    return f"action {index + 1} ({shown(record.actions[index])}, index {index})"


def _check_seeds(seats: int, proof: Proof) -> None:
    if not seats == len(proof.seeds) == len(proof.seed_checks):
        raise BadRecord(f"The dice proof needs {seats} seeds and {seats} check values for them.")
    for seat, (seed, check) in enumerate(zip(proof.seeds, proof.seed_checks, strict=True)):
        if seed_check(proof.match, seat, seed) != check:
            raise BadRecord(f"The seed of seat {seat} was changed.")
        if not dice.SEED.fullmatch(seed):
            raise BadRecord(f"The seed of seat {seat} must be empty or 32 lower-case hex digits.")


def _check_actions(record: Record, proof: Proof) -> None:
    found = [action_check(proof.match, i, tidy(action)) for i, action in enumerate(record.actions)]
    written = proof.action_checks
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
