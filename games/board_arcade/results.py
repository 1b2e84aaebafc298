"""Public: see docs/results.md."""

from .embedding.signed_results import read_signed_result
from .tables.results import MatchResult, SeatResult, finished_matches

__all__ = ["MatchResult", "SeatResult", "finished_matches", "read_signed_result"]
