"""Public: see docs/site-owners/results.md."""

from datetime import datetime
from typing import Any

from .hosting.arguments import BadArgument, listing_named, require_limit
from .hosting.exporting import export_account
from .matches.codes import public_id, read_id
from .players.accounts import Account
from .standings.leaderboards import ROWS_SHOWN, LeaderboardRow, rows_for_host
from .standings.ratings import Rating, ratings_for_host
from .storage import history, waits
from .storage.models import Table
from .storage.results import MatchResult, SeatResult, finished_matches, results_of
from .tables.signed_results import read_signed_result

__all__ = [
    "LeaderboardRow",
    "MatchResult",
    "Rating",
    "SeatResult",
    "export",
    "finished_matches",
    "leaderboard",
    "matches_of",
    "ratings_of",
    "read_signed_result",
    "waiting_for",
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
    return _in_order(ids)


def _cursor(before: object) -> int | datetime | None:
    if before is None or isinstance(before, datetime):
        return before
    if (table := read_id(before.id if isinstance(before, MatchResult) else before)) is None:
        raise BadArgument(f"before: it must be a match, its id or a datetime, not {before!r}.")
    return table


def waiting_for(user: Any) -> list[MatchResult]:
    """The matches and invitations that wait for a user, with the soonest deadline first."""
    own = waits.open_for(Account.of_user(user).player_ids())
    return _in_order(list(own.values_list("table", flat=True)))


def _in_order(ids: list[int]) -> list[MatchResult]:
    found = {match.id: match for match in results_of(Table.objects.filter(pk__in=ids))}
    return [found[name] for name in map(public_id, ids) if name in found]


def ratings_of(user: Any) -> dict[str, Rating]:
    """By slug, the user's rating in each listing in which they have played a rated match."""
    return ratings_for_host(Account.of_user(user))


def leaderboard(listing: str, *, limit: int = ROWS_SHOWN) -> list[LeaderboardRow]:
    """The host's own users, best first, whether or not the listing publishes its leaderboard."""
    require_limit(limit)
    return rows_for_host(listing_named(listing), limit)


def export(user: Any) -> dict[str, Any]:
    """All that the app holds about a user, as data that `json.dumps` takes."""
    return export_account(Account.of_user(user))
