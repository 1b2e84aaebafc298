"""Reads a record's dice proof and holds the rest of the record against it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import dice
from ..contract.rules import Played
from .checks import Checks, check_actions, check_setup, name_action, read_checks, seed_check
from .reading import BadRecord, Record, expect, expect_list, quoted

SECRET = re.compile(rf"[0-9a-fA-F]{{{2 * dice.SECRET_BYTES}}}")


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


def _check_seeds(seats: int, proof: Proof) -> None:
    if not seats == len(proof.seeds) == len(proof.seed_checks):
        raise BadRecord(f"The dice proof needs {seats} seeds and {seats} check values for them.")
    for seat, (seed, check) in enumerate(zip(proof.seeds, proof.seed_checks, strict=True)):
        if seed_check(proof.checks.match, seat, seed) != check:
            raise BadRecord(f"The seed of seat {seat} was changed.")
        if not dice.SEED.fullmatch(seed):
            raise BadRecord(f"The seed of seat {seat} must be empty or 32 lower-case hex digits.")
