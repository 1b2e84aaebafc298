"""Public: see docs/site-owners/results.md."""

from .hosting.queries import export, leaderboard, matches_of
from .standings.leaderboards import LeaderboardRow
from .storage.results import MatchResult, SeatResult, finished_matches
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
