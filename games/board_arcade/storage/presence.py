"""Who is at a table. Each worker, and HTTP, holds an expiring lease for each of its players."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence

from board_arcade import timing
from board_arcade.database import app_connection

from .locks import writing
from .models import Lease

HTTP = "http"

Leases = dict[str, float]
"""Until when each player counts as present."""


def lease_key(table: int, player: str, holder: str) -> str:
    return f"{table:x}:{player}:{holder}"


def read(tables: Sequence[int]) -> dict[int, Leases]:
    leases: dict[int, Leases] = defaultdict(dict)
    rows = Lease.objects.filter(table__in=tables, until__lte=_furthest()).order_by("until")
    for table, player, until in rows.values_list("table", "player", "until"):
        leases[table][player] = until
    return leases


def hung_up(table: int) -> set[str]:
    """The players whose last socket has just closed. They count as present a little longer."""
    now, lapsing, connected = time.time(), set[str](), set[str]()
    rows = Lease.objects.filter(table=table, until__gt=now).values_list("pk", "player", "until")
    for key, player, until in rows:
        # An open socket's lease is renewed before half of it has gone.
        is_held = key == lease_key(table, player, HTTP) or until > now + timing.SOCKET_LEASE / 2
        (connected if is_held else lapsing).add(player)
    return lapsing - connected


def _furthest() -> float:
    """The latest end that a lease can have, unless the clock has been set back."""
    longest = max(timing.FORM_LEASE, timing.SOCKET_LEASE, timing.POLL_LEASE, timing.GRACE)
    return time.time() + longest + timing.LEASE_SLACK


def arrive(
    table: int,
    players: Collection[str],
    holder: str,
    seconds: float,
    hardly_waits: bool = False,
) -> Leases:
    """Take leases. Returns those from before, which show whether anyone was there already."""
    leases = Lease.objects.filter(table=table)
    rows = list(leases.order_by("until").values_list("pk", "player", "until"))
    held = {key: until for key, _, until in rows}
    for player in players:
        key, until = lease_key(table, player, holder), time.time() + seconds
        if 0 <= until - held.get(key, 0) < timing.LEASE_SLACK:
            continue
        with writing(hardly_waits):
            if not leases.filter(pk=key).update(until=until):
                lease = {"table_id": table, "player": player, "until": until}
                Lease.objects.get_or_create(lease, pk=key)
    furthest = _furthest()
    return {player: until for _, player, until in rows if until <= furthest}


def extend(keys: Sequence[str], seconds: float, hardly_waits: bool = False) -> None:
    """Let these leases end `seconds` from now. One that is locked must not hold up the rest."""
    with writing(hardly_waits):
        if app_connection().features.has_select_for_update_skip_locked:
            free = Lease.objects.filter(pk__in=keys).select_for_update(skip_locked=True)
            keys = list(free.values_list("pk", flat=True))
        Lease.objects.filter(pk__in=keys).update(until=time.time() + seconds)
