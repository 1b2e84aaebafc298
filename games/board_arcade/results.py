"""Public: see docs/site-owners/results.md."""

from datetime import datetime
from typing import Any

from .hosting.arguments import BadArgument, listing_named, require_limit
from .hosting.exporting import export_account
from .matches.codes import public_id, read_id
from .players.accounts import Account
from .standings.leaderboards import ROWS_SHOWN, LeaderboardRow, rows_for_host
from .storage import history
from .storage.models import Table
from .storage.results import MatchResult, SeatResult, finished_matches, results_of
from .tables.signed_results import read_signed_result

__all__ = [
    "LeaderboardRow",
    "MatchResult",
    "SeatResult",
    "export",
    "finished_matches",
    "leaderboard",
    "matches_of",
    "read_signed_result",
]


def matches_of(
    user: Any,
    *,
    listing: str | None = None,
    before: MatchResult | str | datetime | None = None,
    limit: int = 50,
) -> list[MatchResult]:
    """A user's matches, newest first. For the next page, pass the last one as `before`."""
    require_limit(limit)
    players = history.players_of(Account.of_user(user))
    key = None if listing is None else listing_named(listing).key
    try:
        ids = history.page(players, key, _cursor(before), limit)
    except LookupError:
        raise BadArgument("before: it is not one of this user's matches.") from None
    found = {match.id: match for match in results_of(Table.objects.filter(pk__in=ids))}
    return [found[name] for name in map(public_id, ids) if name in found]


def _cursor(before: object) -> int | datetime | None:
    if before is None or isinstance(before, datetime):
        return before
    if (table := read_id(before.id if isinstance(before, MatchResult) else before)) is None:
        raise BadArgument(f"before: it must be a match, its id or a datetime, not {before!r}.")
    return table


def leaderboard(listing: str, *, limit: int = ROWS_SHOWN) -> list[LeaderboardRow]:
    """The host's own users, best first, whether or not the listing publishes its leaderboard."""
    require_limit(limit)
    return rows_for_host(listing_named(listing), limit)


def export(user: Any) -> dict[str, Any]:
    """All that the app holds about a user, as data that `json.dumps` takes."""
    return export_account(Account.of_user(user))
