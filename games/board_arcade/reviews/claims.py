"""The queue of reviews. Each is claimed by one worker, so that it is worked out only once."""

import os
import secrets
import time
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import QuerySet

from board_arcade import timing

from .models import StoredReview

MOST_WAITING = 50

_STARTED_AS = secrets.token_hex(8)


class Status(StrEnum):
    UNASKED = "unasked"
    """Nobody has asked for it, or its worker has died."""
    WORKING = "working"
    FAILED = "failed"
    READY = "ready"


class Standing(NamedTuple):
    status: Status
    progress: float = 0
    ahead: int = 0
    """How many reviews its worker will do first."""
    figures: Any = None


def standing_of(table: int) -> Standing:
    row = StoredReview.objects.filter(pk=table).first()
    if row is None:
        return Standing(Status.UNASKED)
    if row.figures is not None:
        return Standing(Status.READY, 1, figures=row.figures)
    if not row.worker:
        return Standing(Status.FAILED)
    if row.claimed_until < time.time():
        return Standing(Status.UNASKED)
    ahead = _claimed().filter(worker=row.worker, asked_at__lt=row.asked_at).count()
    return Standing(Status.WORKING, row.progress, ahead)


def is_full() -> bool:
    return _claimed().count() >= MOST_WAITING


def claim(table: int) -> None:
    """Puts a review in this worker's queue, unless it is ready or another has it."""
    now = time.time()
    ours = {"worker": _this_worker(), "asked_at": now, "claimed_until": now + timing.REVIEW_CLAIM}
    free = StoredReview.objects.filter(pk=table, figures__isnull=True, claimed_until__lt=now)
    if not free.update(**ours, progress=0):
        StoredReview.objects.get_or_create(table_id=table, defaults=ours)


def next_in_turn() -> tuple[int, str] | None:
    """The id and the code of the table that has waited longest for this worker."""
    waiting = _claimed().filter(worker=_this_worker()).order_by("asked_at")
    return waiting.values_list("pk", "table__code").first()


def renew() -> None:
    until = time.time() + timing.REVIEW_CLAIM
    _claimed().filter(worker=_this_worker()).update(claimed_until=until)


def note_progress(table: int, progress: float) -> None:
    _own(table).update(progress=progress)


def finish(table: int, figures: dict[str, Any]) -> None:
    # Another worker may have taken over meanwhile. Whichever is first is kept.
    unfinished = StoredReview.objects.filter(pk=table, figures__isnull=True)
    unfinished.update(figures=figures, worker="", claimed_until=0)


def fail(table: int) -> None:
    _own(table).update(worker="", claimed_until=0)


def _claimed() -> QuerySet[StoredReview]:
    return StoredReview.objects.filter(claimed_until__gte=time.time())


def _own(table: int) -> QuerySet[StoredReview]:
    return StoredReview.objects.filter(pk=table, worker=_this_worker())


def _this_worker() -> str:
    # A server may fork its workers after importing this.
    return f"{_STARTED_AS}-{os.getpid()}"
