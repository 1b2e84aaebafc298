"""Public: see docs/results.md."""

from .storage.results import MatchResult, SeatResult, finished_matches
from .tables.signed_results import read_signed_result

__all__ = ["MatchResult", "SeatResult", "finished_matches", "read_signed_result"]
