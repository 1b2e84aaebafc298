"""Checks a downloaded record's rules, result and dice, and says what it finds."""

from collections.abc import Iterator, Mapping, Sequence

from ..contract.game import Setup
from ..contract.rules import Played, Result
from .checks import (
    check_actions,
    check_deals,
    check_rolls,
    check_setup,
    check_unedited,
    name_action,
    read_checks,
    read_proof,
)
from .reading import BadRecord, Games, Record, clipped, expect, expect_list, parse, read_record
from .replaying import IllegalAction, replay
from .writing import NEWEST_FORMAT, result_fields


def verify(text: str, games: Games | None = None) -> Iterator[str]:
    """A line for each finding, until the first failed check raises `BadRecord`.

    Lines and messages quote the record, so escape them for wherever they are shown.
    """
    fields = parse(text)
    _check_format(fields, NEWEST_FORMAT)
    record = read_record(fields, games)
    rules, has_chance = record.setup.turns, record.setup.has_chance
    _check_format(fields, rules.record_format)
    names = _names(fields, record.setup.seats)
    yield f"Game: {_title(record.setup)}"
    yield f"Players: {', '.join(names)}"

    # Edits are looked for first, because one of them often breaks a rule many actions later.
    proof = read_proof(fields["dice"]) if has_chance and fields.get("dice") is not None else None
    if proof:
        check_unedited(record, proof)
    elif not has_chance and fields.get("checks") is not None:
        checks = read_checks(fields)
        check_setup(record, checks)
        check_actions(record, checks)

    plays = _legal_plays(record)
    yield f"Rules: every action is legal ({len(plays)} checked)."

    result = rules.result(plays[-1].after) if plays else None
    words = _in_words(result, names)
    _check_result(fields, result, words)
    yield f"Result: {words}"

    if not has_chance:
        yield "The record is consistent."
        return
    if not proof:
        chance = "rolls" if rules.dice else "deals"
        raise BadRecord(f"The record has no dice proof, so its {chance} cannot be checked.")
    if rules.dice:
        rolls = check_rolls(record, proof, plays)
        yield f"Dice: every roll follows from the secret and the seeds ({rolls} checked)."
    if record.setup.deals:
        deals = check_deals(record, proof, plays)
        yield f"Deals: every deal follows from the secret and the seeds ({deals} checked)."
    yield f"Commitment: {proof.commitment}"
    yield "The record is consistent. Compare the commitment with the one shown before the match."


def _check_format(fields: Mapping[str, object], newest: int) -> None:
    version = expect(fields.get("format", newest), int, "format")
    if version > newest:
        raise BadRecord(
            f"The record has format {version}, which is newer than format {newest}. "
            "Upgrade Board Arcade to read it."
        )
    if version < 1:
        raise BadRecord(f"There is no record format {version}.")


def _names(fields: Mapping[str, object], seats: int) -> list[str]:
    names = expect_list(fields.get("names", [""] * seats), str, "names")
    if len(names) != seats:
        raise BadRecord(f'"names" must have one name for each of the {seats} players.')
    return [
        f"{clipped(name, 80)} (seat {seat})" if name else f"seat {seat}"
        for seat, name in enumerate(names)
    ]


def _title(setup: Setup) -> str:
    switches = [option.label for option in setup.game.options if option.is_on(setup.options)]
    return ", ".join(map(str, [setup.game.title(setup.options), *switches]))


def _legal_plays(record: Record) -> list[Played]:
    try:
        return list(replay(record))
    except IllegalAction as error:
        place = name_action(record, error.index)
        raise BadRecord(f"The rules are broken at {place}. {error}") from error


def _check_result(fields: Mapping[str, object], result: Result | None, words: str) -> None:
    true = result_fields(result)
    written = {
        key: expect_list(fields[key], int, key)
        for key in ("places", "scores")
        if fields.get(key) is not None
    }
    if "winners" in fields:
        written = {"winners": sorted(expect_list(fields["winners"], int, "winners")), **written}
    for key, value in written.items():
        if value != true.get(key):
            raise BadRecord(f'"{key}" does not agree with the actions, which give: {words}')


def _in_words(result: Result | None, names: Sequence[str]) -> str:
    if result is None:
        return "unfinished, with no winner."
    winners = " and ".join(names[seat] for seat in sorted(result.winners))
    scores = f" Scores: {', '.join(map(str, result.scores))}." if result.scores else ""
    needs_places = max(result.places) > 2 and not scores
    places = f" Places: {', '.join(map(str, result.places))}." if needs_places else ""
    no_winner = "a draw." if len(names) > 1 else "played out alone."
    return (f"{winners} won." if winners else no_winner) + places + scores
