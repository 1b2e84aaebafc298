"""Reviews the matches that records describe."""

from collections.abc import Iterator
from io import StringIO
from typing import TextIO

from ..contract.game import Setup
from ..review import Review, has_review, review_of
from ..weighing import BadChances
from .checks import name_action
from .reading import BadRecord, Games, parse, quoted, read_document, read_documents, read_record
from .replaying import IllegalAction, replay


def reviews(stream: TextIO) -> Iterator[Review]:
    """A review of one record in any layout, or of one on each line. Raises `BadRecord`."""
    whole = read_document(stream)
    # A pipe cannot be read twice, which telling the two apart needs.
    texts = list(read_documents(StringIO(whole)))
    if len(texts) < 2 or not _is_record(texts[0]):
        yield review_record(whole)
        return
    for number, text in enumerate(texts, 1):
        try:
            yield review_record(text)
        except BadRecord as error:
            raise BadRecord(f"Record {number}: {error}") from error


def review_record(text: str, games: Games | None = None) -> Review:
    record = read_record(parse(text), games)
    if not has_review(record.setup):
        name = quoted(record.setup.game.name)
        raise BadRecord(f"The game {name} has no review.{_why_none(record.setup)}")
    try:
        plays = list(replay(record, bots=True))
    except IllegalAction as error:
        place = name_action(record, error.index)
        raise BadRecord(f"The rules are broken at {place}. {error}") from error
    try:
        return review_of(record.setup, record.start, plays)
    except BadChances as error:
        raise BadRecord(str(error)) from error


def _why_none(setup: Setup) -> str:
    try:
        given = setup.game.judge(setup)
    except Exception as error:
        return f" Its `judge` raised {error!r}."
    return "" if given is None else f" Its `judge` gave {given!r}, which is no instance of `Judge`."


def _is_record(text: str) -> bool:
    try:
        parse(text)
    except BadRecord:
        return False
    return True
