"""Checks a downloaded record's rules, result and dice, and says what it finds."""

from collections.abc import Iterator, Mapping, Sequence

from ..game import Setup
from .proof import check_rolls, check_unedited, name_action, read_proof
from .reading import BadRecord, Record, clipped, expect, expect_list, parse, read_record
from .replaying import IllegalAction, Step, replay
from .writing import FORMAT


def verify(text: str) -> Iterator[str]:
    """A line for each finding, until the first failed check raises `BadRecord`.

    Lines and messages quote the record, so escape them for wherever they are shown.
    """
    fields = parse(text)
    _check_format(fields)
    record = read_record(fields)
    names = _names(fields, record.setup.seats)
    yield f"Game: {_title(record.setup)}"
    yield f"Players: {', '.join(names)}"

    # Edits are looked for first, because one of them often breaks a rule many actions later.
    proof = None if fields.get("dice") is None else read_proof(fields["dice"])
    if proof:
        check_unedited(record, proof)

    steps = _legal_steps(record)
    yield f"Rules: every action is legal ({len(steps)} checked)."

    winners = sorted(steps[-1].state.winners) if steps else []
    result = _result(winners, names)
    if "winners" in fields and sorted(expect_list(fields["winners"], int, "winners")) != winners:
        raise BadRecord(f'"winners" does not agree with the actions, which give: {result}')
    yield f"Result: {result}"

    if not proof:
        raise BadRecord("The record has no dice proof, so its rolls cannot be checked.")
    rolls = check_rolls(record, proof, steps)
    yield f"Dice: every roll follows from the secret and the seeds ({rolls} checked)."
    yield f"Commitment: {proof.commitment}"
    yield "The record is consistent. Compare the commitment with the one shown before the match."


def _check_format(fields: Mapping[str, object]) -> None:
    version = expect(fields.get("format", FORMAT), int, "format")
    if version > FORMAT:
        raise BadRecord(
            f"The record has format {version}, which is newer than format {FORMAT}. "
            "Upgrade Board Arcade to read it."
        )
    if version != FORMAT:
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
    switches = [option.label for option in setup.game.options if setup.options[option.name] is True]
    return ", ".join(map(str, [setup.game.title(setup.options), *switches]))


def _legal_steps(record: Record) -> list[Step]:
    try:
        return list(replay(record))
    except IllegalAction as error:
        place = name_action(record, error.index)
        raise BadRecord(f"The rules are broken at {place}. {error}") from error


def _result(winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return "unfinished, with no winner."
    return f"{' and '.join(names[seat] for seat in winners)} won."
