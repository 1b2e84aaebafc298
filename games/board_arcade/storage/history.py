"""An account's matches, newest first."""

from datetime import datetime
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from board_arcade.moments import in_utc
from board_arcade.players.accounts import Account
from board_arcade.players.models import Player

from .models import Participant


def players_of(account: Account) -> list[UUID]:
    """The account's player ids. A subquery would stop the index being read in order."""
    return list(account.players().values_list("pk", flat=True))


def page(
    players: list[UUID], listing: UUID | None, before: int | datetime | None, limit: int
) -> list[int]:
    """The table ids of one page, older than `before`: an id or a time. Raises `LookupError`."""
    rows = Participant.objects.filter(played_at__isnull=False)
    if listing:
        rows = rows.filter(listing=listing)
    if isinstance(before, datetime):
        rows = rows.filter(played_at__lt=before)
    elif before is not None:
        at = _time_of(before, players)
        rows = rows.filter(Q(played_at__lt=at) | Q(table__lt=before), played_at__lte=at)
    if len(players) > 1 and (earliest := _earliest_needed(rows, players, limit)):
        rows = rows.filter(played_at__gte=earliest)
    rows = rows.filter(player__in=players).order_by("-played_at", "-table_id")
    # Someone who shares a device has several seats at one table.
    return [table for table, _ in rows.values_list("table", "played_at").distinct()[:limit]]


def _time_of(table: int, players: list[UUID]) -> datetime:
    """When a table entered these players' history."""
    # Asks by table alone, because SQLite would otherwise search the players' whole histories.
    for player, at in Participant.objects.filter(table=table).values_list("player", "played_at"):
        if at and player in players:
            return at
    raise LookupError(table)


def _earliest_needed(
    rows: QuerySet[Participant], players: list[UUID], limit: int
) -> datetime | None:
    """How far back one player alone fills the page.

    The index is in order only within a player, so without this all their matches would be sorted.
    """
    times = rows.filter(player=OuterRef("pk")).order_by("-played_at").values("played_at").distinct()
    each = Player.objects.filter(pk__in=players).annotate(at=Subquery(times[limit - 1 : limit]))
    return max(filter(None, each.values_list("at", flat=True)), key=in_utc, default=None)
