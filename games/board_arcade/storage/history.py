"""An account's matches, newest first."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q

from board_arcade.players.accounts import Account

from .models import Participant


def players_of(account: Account) -> list[UUID]:
    """Given these and not a subquery, a database reads the history's index in order."""
    return list(account.players().values_list("pk", flat=True))


def page(
    players: list[UUID], listing: UUID | None, before: int | datetime | None, limit: int
) -> list[int]:
    """The ids of tables. `before` is one of them, or a time. Raises `LookupError`."""
    rows = Participant.objects.filter(player__in=players, played_at__isnull=False)
    if isinstance(before, datetime):
        rows = rows.filter(played_at__lt=before)
    elif before is not None:
        times = rows.filter(table=before).values_list("played_at", flat=True)
        if (at := min(filter(None, times), default=None)) is None:
            raise LookupError(before)
        rows = rows.filter(Q(played_at__lt=at) | Q(table__lt=before), played_at__lte=at)
    if listing:
        rows = rows.filter(table__listing=listing)
    # Someone who shares a device has several seats at one table.
    found = rows.order_by("-played_at", "-table_id").values_list("table", "played_at").distinct()
    return list(dict.fromkeys(table for table, _ in found[:limit]))
