"""Tables whose logs do not replay. They are marked, and their logs are kept as they are."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from django.db.models import Max

from board_arcade.database import Locked
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import codes
from board_arcade.matches.state import Ending

from . import notices
from .locks import writing
from .models import LogEntry, Table
from .projections import project_ending

logger = logging.getLogger(__name__)

LONGEST_CAUSE = 300


class Damaged(Refused):
    def __init__(self) -> None:
        super().__init__("damaged")


def mark(table: int, cause: str, error: Exception | None = None) -> Damaged:
    """Marks a table as damaged, logs that the first time, and returns the refusal to raise."""
    if _change_mark(table, cause[:LONGEST_CAUSE]):
        logger.error("Match %s is damaged. %s", codes.public_id(table), cause, exc_info=error)
    return Damaged()


def marked(tables: Sequence[int]) -> list[int]:
    return list(Table.objects.filter(pk__in=tables).exclude(damage="").values_list("pk", flat=True))


def unmark(table: int) -> None:
    if _change_mark(table, ""):
        logger.warning("Match %s is no longer damaged.", codes.public_id(table))


def _change_mark(table: int, cause: str) -> bool:
    rows = Table.objects.filter(pk=table)
    rows = rows.filter(damage="") if cause else rows.exclude(damage="")
    # If the row is locked, the next reader does it.
    with suppress(Locked):
        if rows.exists():
            with writing(hardly_waits=True):
                return bool(rows.update(damage=cause))
    return False


def end(table: Table, ending: Ending) -> None:
    """Ends a table without reading its log. If the log is ever mended, it ends the same way."""
    now = time.time()
    with writing():
        if not Table.objects.filter(pk=table.pk, ending="").update(ending=ending):
            raise Refused("game_over")
        number = (table.log.aggregate(last=Max("number"))["last"] or 0) + 1
        LogEntry.objects.create(
            table=table, number=number, kind="end", data={"ending": ending}, at=now
        )
        project_ending(table, ending, now)
        notices.announce_on_commit(table.pk, number)
