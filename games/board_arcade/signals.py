"""Public: see docs/results.md."""

from .tables.signals import match_finished, match_started

__all__ = ["match_finished", "match_started"]
