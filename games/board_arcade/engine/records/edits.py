"""Holds a record against its check values, to say where it was edited."""

from collections.abc import Mapping
from typing import NamedTuple

from ..contract.refereeing import tidy
from .checks import ACTION_DIGITS, action_check, setup_check
from .reading import BadRecord, Record, expect, shown


class Checks(NamedTuple):
    match: str
    setup: str
    actions: list[str]


def read_checks(fields: Mapping[str, object], prefix: str = "") -> Checks:
    """`prefix` says where `fields` are in the record, for messages."""
    match = expect(fields.get("match"), str, f"{prefix}match")
    if not match.isprintable():
        raise BadRecord(f'"{prefix}match" cannot be {shown(match)}.')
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
    found = [action_check(checks.match, i, tidy(action)) for i, action in enumerate(record.actions)]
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
    return f"action {index + 1} ({shown(record.actions[index])}, index {index})"
