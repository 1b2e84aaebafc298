"""Who is at a table. Each worker, and HTTP, holds an expiring lease for each of its players."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

from .models import Lease

Leases = dict[str, float]
"""Until when each player counts as present."""


def lease_key(table: int, player: str, holder: str) -> str:
    return f"{table:x}:{player}:{holder}"


def read(tables: Sequence[int]) -> dict[int, Leases]:
    leases: dict[int, Leases] = defaultdict(dict)
    rows = Lease.objects.filter(table__in=tables).order_by("until")
    for table, player, until in rows.values_list("table", "player", "until"):
        leases[table][player] = until
    return leases


def arrive(table: int, players: Iterable[str], holder: str, seconds: float) -> Leases:
    """Take leases. Returns those from before, which show whether anyone was there already."""
    before = read([table])[table]
    for player in players:
        key = lease_key(table, player, holder)
        if not extend([key], seconds):
            lease = {"table_id": table, "player": player, "until": time.time() + seconds}
            Lease.objects.get_or_create(lease, pk=key)
    return before


def extend(keys: Sequence[str], seconds: float) -> int:
    """Let these leases end `seconds` from now."""
    return Lease.objects.filter(pk__in=keys).update(until=time.time() + seconds)
